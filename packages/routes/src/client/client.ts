import type { Unread } from "../script/modules/modules.js";
import type { Place } from "../sources.js";

/** The keys of a body or a query, each with the JSON type of its value if that is a literal. */
export interface Sent {
  keys: Map<string, string | null>;
  /** There are certainly no other keys. */
  isWhole: boolean;
}

/** One request that the client can make. */
export interface ClientCall {
  /** Null when it could not be worked out. */
  methods: string[] | null;
  /** Without origin and query. It may hold `UNKNOWN`. */
  path: string;
  /** The URL names a host other than this machine. */
  isRemote: boolean;
  /** Where the path is written, which is outside any wrapper. */
  place: Place;
  body: Sent;
  query: Sent;
  reaction: Reaction;
}

/** What the client does with a response. */
export interface Reaction {
  /** The strings and numbers that anything read from it is compared with, or looked up among. */
  compared: Set<string | number>;
  /** The server's error code or message is shown, thrown or stored. */
  passesOnError: boolean;
}

export interface Client {
  calls: ClientCall[];
  /** Paths given to functions that could not be followed. */
  looseCalls: { path: string; label: string; place: Place }[];
  unread: Unread[];
  /** Where the client's code has this string, key or status. */
  findMention(value: string | number): Place | undefined;
}
