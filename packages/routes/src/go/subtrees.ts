import { concatenate, textsOf } from "../interpreter/values.js";
import { UNKNOWN } from "../route.js";
import { follow } from "./handlers.js";
import type { GoMiddleware, GoRouter, Registry, Subtree } from "./registry.js";

/**
 * Any handler can be mounted or served, with a router somewhere inside its wrappers. A request is followed through
 * each, once start-up is over, to see which routers it comes to.
 */
export function connectSubtrees(registry: Registry): void {
  const probes = [];
  // A handler may build its routers as it serves, and so add to the list.
  for (const subtree of registry.subtrees) {
    const { result: exchange, run } = follow(registry.machine, null, subtree.serve);
    const children = exchange.handedTo.flatMap(({ router, stripped }) => {
      const child = registry.byValue.get(router);
      return child === undefined ? [] : [{ child, prefixes: textsOf(concatenate(stripped)) }];
    });
    probes.push({ subtree, exchange, hidden: run.hidden, children });
  }
  const shifted = new Set(
    probes.flatMap(({ subtree, children }) => (subtree.shifts ? children.map(({ child }) => child) : [])),
  );

  for (const { subtree, exchange, hidden, children } of probes) {
    const wrappers: GoMiddleware = () => [
      { name: "a middleware", responses: hidden === null && !exchange.mayFailUnseen ? exchange.listResponses() : null },
    ];
    if (children.length === 0) {
      const mayRoute = hidden !== null || exchange.mayRouteUnseen || (exchange.readsPath && exchange.givesData());
      if (!mayRoute || subtree.methods !== null) subtree.otherwise?.();
      if (mayRoute) doubt(registry, subtree, `this handler may route requests by itself${hidden ? `: ${hidden}` : ""}`);
    }
    const isFanOut = new Set(children.map(({ child }) => child)).size > 1;
    if (isFanOut && exchange.readsPath) doubt(registry, subtree, "this handler chooses among routers by itself");
    const seen = new Set<GoRouter>();
    for (const { child, prefixes } of children.filter(({ child }) => !seen.has(child) && seen.add(child))) {
      const { parent, path } = subtree;
      if (child.role === "loose") doubt(registry, subtree, "where this router comes from could not be followed");
      const isShifted = subtree.shifts && child.framework === "chi";
      if (parent !== null && shifted.has(parent) && !isShifted) {
        doubt(registry, subtree, "the path that this handler sees could not be worked out");
        child.escaped = true;
        continue;
      }
      const between = registry.create(child.framework, parent === null ? "app" : "part", [
        ...subtree.middleware,
        wrappers,
      ]);
      between.place = subtree.place;
      between.ordered = child.ordered;
      between.entries.push({ paths: isShifted ? [`${path}/`] : prefixes.map((prefix) => `${prefix}/`), router: child });
      parent?.entries.push({ paths: [""], router: between, ...(!isShifted && { within: path }) });
    }
  }
}

function doubt({ routers }: Registry, { parent, methods, path, place }: Subtree, reason: string): void {
  if (parent === null) routers.doubt(UNKNOWN, reason, place);
  else parent.entries.push({ methods, paths: [`${path}/${UNKNOWN}`], place, doubt: reason });
}
