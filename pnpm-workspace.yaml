packages:
  - packages/*
  - libs/*
  - examples/*
  - tools
  - test
  - bench

# Newer majors of oclif, execa, vitest and fast-check need Node 22.
catalog:
  "@oclif/core": ^4.14.0
  "@types/node": ^20.19.0
  "@types/picomatch": ^4.0.3
  execa: ^9.6.1
  fast-check: ^4.11.1
  fastest-levenshtein: ^1.0.16
  picomatch: ^4.0.7
  shlex: ^3.0.1
  typescript: ^7.1.2
  vitest: ^4.1.12
  yaml: ^2.9.1
  zod: ^4.6.7

# Of a grammar, only the wasm file is used.
ignoredBuiltDependencies:
  - "@tree-sitter-grammars/tree-sitter-kotlin"
  - "@tree-sitter-grammars/tree-sitter-lua"
  - tree-sitter-scala
  - esbuild
