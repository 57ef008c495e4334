export interface DeclaredFunction {
  name: string;
  /** The class, receiver type or object that it belongs to. */
  owner: string | null;
  /** Without `self` and `this`. Null where the name is given a value that is made elsewhere, as by a wrapper. */
  parameters: Parameter[] | null;
  line: number;
}

export interface Parameter {
  /** Null for one that is destructured or has only a type. */
  name: string | null;
  /** The keys of a destructured object. */
  keys: string[];
  isOptional: boolean;
  isRest: boolean;
}
