import fc from "fast-check";
import { expect, test } from "vitest";
import { ASPNET_APP } from "../../../../test/support/apps/aspnet.js";
import { DJANGO_APP } from "../../../../test/support/apps/django.js";
import { LARAVEL_APP } from "../../../../test/support/apps/laravel.js";
import { RAILS_APP } from "../../../../test/support/apps/rails.js";
import { findAspNetRoutes } from "../aspnet/find-routes.js";
import { describeHandler } from "../describe-handler.js";
import { findDjangoRoutes } from "../django/find-routes.js";
import { findLaravelRoutes } from "../laravel/find-routes.js";
import { findRailsRoutes } from "../rails/find-routes.js";

test.each([
  ["Django", findDjangoRoutes, DJANGO_APP],
  ["Rails", findRailsRoutes, RAILS_APP],
  ["Laravel", findLaravelRoutes, LARAVEL_APP],
  ["ASP.NET", findAspNetRoutes, ASPNET_APP],
])("%s: with any piece of a file cut out, the reader ends, and gives lines that exist", async (_, find, app) => {
  const names = Object.keys(app).sort();
  const cuts = fc.tuple(fc.constantFrom(...names.filter((name) => app[name].length > 200)), fc.nat(), fc.nat(60));
  const property = fc.asyncProperty(cuts, async ([name, offset, length]) => {
    const start = offset % app[name].length;
    const files = { ...app, [name]: app[name].slice(0, start) + app[name].slice(start + length) };
    const { routes, doubts } = await find({ root: "", files: names, projectFiles: names, read: (file) => files[file] });
    const responses = routes.flatMap((route) => describeHandler(route.readHandler()).responses);
    const places = [...[...routes, ...doubts].map(({ place }) => place), ...responses];
    expect(places.filter(({ file, line }) => !(line >= 1 && line <= files[file]?.split("\n").length))).toEqual([]);
  });
  await fc.assert(property, { seed: 16, numRuns: 25 });
});
