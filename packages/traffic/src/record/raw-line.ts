// What the recorders in ../../recorders write, one JSON object a line, and the settings that they read.
// The lines hold values, so they lie in a private folder that is removed as soon as they are read.

interface RawBody {
  type?: string;
  encoding?: string;
  size: number;
  /** In base64. Missing when the body was too large, streamed or not read. */
  data?: string;
}

export interface RawTest {
  test?: string;
  testFile?: string;
  inHook?: boolean;
  /** Seconds on the system's monotonic clock. */
  at?: number;
}

interface RawExchange extends RawTest {
  kind: "exchange";
  /** A later line of the same file with the same id replaces this one. */
  id?: number;
  method: string;
  url: string;
  status: number;
  /** In the framework's own notation. */
  route?: string;
  routed?: boolean;
  /** Of the code that answered. */
  files?: string[];
  /** The client's. */
  port?: number;
  request: RawBody;
  response: RawBody;
  /** The id of the alteration that was made to the response. The line shows the response as it was before. */
  altered?: number;
}

export type RawLine =
  | RawExchange
  /** A test has sent a request from this port. */
  | (RawTest & { kind: "sent"; port: number })
  /** This process has begun a test, or, without a name, has ended one. */
  | (RawTest & { kind: "test" });

/** A response that is to reach the tests with another status and another body. */
export interface Alteration {
  method: string;
  /** A regular expression for the path, in a form that every recorder's language reads. */
  pattern: string;
  status: number;
  /** An error code that the body holds. */
  code: string | null;
}

export interface RecorderSettings {
  maxBodyBytes: number;
  usesHono: boolean;
  /** `bodyPattern` finds the code as a whole word, and is empty for any body. */
  alterations: (Alteration & { id: number; newStatus: number; bodyPattern: string })[];
  alteredBody: string;
  /** What these files alone answer is a stub, and is not altered. */
  stubFiles: string[];
}
