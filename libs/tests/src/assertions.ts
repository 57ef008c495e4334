// What an assertion looks like. A style that is not known here counts as a call, which may be a helper's.
import { skipBrackets, skipStatement } from "./statements.js";

/** These fail the test whenever they are reached. */
const FAILS =
  /\b(?:throw|raise|panic|flunk|t\.(?:Error|Fatal|Fail)\w*)\b|\b[fF]ail ?\(|\b(?:done|reject)\((?!\))|\.catch\((?:done|reject)\)/;
const ASSERTS =
  /\b_?(?:[aA]ssert|[eE]xpect(?!ed|ation)|refute)\w*\s*[.(<{]|\b(?:assert|refute|expect(?= do))\w* +[^\s=,)}]|\b(?:is_expected|[sS]hould(?:_not|(?:Be|Not|Throw|Have|Contain)\w*)?|must_\w+|pytest\.(?:raises|warns))\b|(?<!\.)\bverify\(|\brequire\.[A-Z]|\bt\.(?:is|not|true|false|truthy|falsy|ok|notOk|same|like|match|regex|snapshot|throws\w*|\w*[eE]qual)\(/;
/** These judge only the values that they are given, unlike `assertRedirects("/")` or `.expect(200)`. */
const COMPARES =
  /(?<![\w.>$])(?:(?:self|this|t|chai|Assert\w*)\.|\$this->|self::|static::)?(?:(?:assert|Assert|require)(?:\.\w+)+|[eE]xpect(?:\.soft|\.assertions|\.hasAssertions)?|(?:assert|refute)(?:_?(?:[nN]ot_?)?(?:[tT]rue|[fF]alse|[eE]quals?|[sS]ame|That|Null|[nN]il|Is|IsNone|IsNotNone|In))?|(?<=t\.)(?:is|true|truthy|ok|pass|\w*[eE]qual))(?=\(| (?!\{|do\b))/g;
const LITERAL = /\b(?:true|false|null|nil|none|undefined|not|is|in|and|or|\d[\w.]*)\b/gi;
const NEVER_HOLDS =
  /fail|unreachable|^(?!.*(?:assert_?false|not|refute))[\w.$>:-]+[( ](?:t, )?(?:false|0)\b(?!.*(?:fals|\b0))|true\b.*\bfalse/is;
/** A test loses nothing when it gives one of these up for the bare call, nor when it takes one up. */
export const ONLY_RUNS =
  /\b(?:\w+\.)?(?:assert)?[dD]oesNot(?:Throw|Reject)\w*|\bexpect(?=.*\.not\.toThrow\w*\(\))|^[ \t]*(?:await )?screen\.(?:get|find)\w+/gm;

export function hasAssertion(code: string): boolean {
  return ASSERTS.test(code) || hasFailure(code);
}

export function hasFailure(code: string): boolean {
  return FAILS.test(code);
}

/** Without the assertions whose outcome no code can change. */
export function dropConstantAssertions(code: string): string {
  let [kept, from] = ["", 0];
  for (const { 0: name, index } of code.matchAll(COMPARES)) {
    if (index < from) continue;
    const { operands, end } = readOperands(code, index + name.length);
    const text = code.slice(index, end);
    const lacksMatcher = name === "expect" && operands.length === 1 && /^\s*(;|\n|$)/.test(code.slice(end, end + 9));
    const isUnused = lacksMatcher && !/[=(,] ?$/.test(code.slice(Math.max(0, index - 2), index));
    if (!isUnused && (!isConstant(operands) || NEVER_HOLDS.test(text))) continue;
    kept += code.slice(from, index);
    from = end;
  }
  return kept + code.slice(from);
}

/** What stands in the brackets of a chain of calls, or in the rest of a statement that has none. */
function readOperands(code: string, start: number): { operands: string[]; end: number } {
  const operands: string[] = [];
  const link = /(?:\s*\.\w+)*\(/y;
  let end = start;
  for (link.lastIndex = end; link.test(code); link.lastIndex = end) {
    end = skipBrackets(code, link.lastIndex - 1);
    operands.push(code.slice(link.lastIndex, end - 1));
  }
  const rest = code.slice(end, skipStatement(code, end));
  if (rest.trim() === "") return { operands, end };
  // Such as `.to.be.true` and `.to eq 1`.
  return {
    operands: [...operands, rest.replace(/^(\s*\.\w+)+( (eql?|equal|be(_\w+)?)\b)?/, "")],
    end: end + rest.length,
  };
}

function isConstant(operands: string[]): boolean {
  const text = operands.join(",").replace(/^t,/, "");
  if (!/[\p{L}_$]/u.test(text.replaceAll(LITERAL, ""))) return true;
  return /^\s*([\w.$]+)\s*(?:,|===?| is )\s*\1[\s,]*$|^[^,()]*(?:\([^()]*\)[^,()]*)*(?:\|\|| or) true\s*(?:,|$)/i.test(
    text,
  );
}
