import { expect, test } from "vitest";
import { endpoint, plant, runCheck, testFixture } from "../../test-support/run-check.js";
import { apiSourceCheck } from "../source-check.js";

const FILES = {
  "src/main.ts": `import { ValidationPipe } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
import { AppModule } from "./app.module";
async function bootstrap() {
  const app = await NestFactory.create(AppModule);
  app.setGlobalPrefix("api", { exclude: ["health"] });
  app.useGlobalPipes(new ValidationPipe());
  await app.listen(3000);
}
bootstrap();`,
  "src/app.module.ts": `import { Controller, Get, Module } from "@nestjs/common";
import { RouterModule } from "@nestjs/core";
import { KilnsModule } from "./kilns/kilns.module";
@Controller()
class HealthController { @Get("health") check() { return "ok"; } }
@Module({ imports: [KilnsModule, RouterModule.register([{ path: "studio", module: KilnsModule }])], controllers: [HealthController] })
export class AppModule {}`,
  "src/kilns/kilns.module.ts": `import { Module } from "@nestjs/common";
import { KilnsController } from "./kilns.controller";
@Module({ controllers: [KilnsController] })
export class KilnsModule {}`,
  "src/kilns/kilns.controller.ts": `import { Body, Controller, Get, HttpCode, HttpStatus, Param, Post } from "@nestjs/common";
import { KilnsService } from "./kilns.service";
@Controller({ path: "kilns" })
export class KilnsController {
  constructor(private readonly kilns: KilnsService) {}
  @Get("cold") listCold() { return []; }
  @Get(":id") find(@Param("id") id: string) { return this.kilns.find(id); }
  @Post() create(@Body() kiln: object) { return { id: 1 }; }
  @Post("/:id/firings/")
  @HttpCode(HttpStatus.ACCEPTED)
  async fire(@Param("id") id: string) { await this.kilns.fire(id); }
}`,
  "src/kilns/kilns.service.ts": `import { HttpException, Injectable, NotFoundException } from "@nestjs/common";
import { InjectRepository } from "@nestjs/typeorm";
import { Repository } from "typeorm";
class KilnHot extends HttpException { constructor() { super({ error: "kiln_hot" }, 409); } }
@Injectable()
export class KilnsService {
  constructor(@InjectRepository(Object) private readonly rows: Repository<object>) {}
  async find(id: string) {
    const kiln = await this.rows.findOneBy({ id });
    if (!kiln) throw new NotFoundException({ error: "kiln_not_found" });
    return kiln;
  }
  async fire(id: string) { if ((await this.find(id)).hot) throw new KilnHot(); }
}`,
};

const ENDPOINTS = [
  endpoint("GET /health", ["200"]),
  endpoint("GET /api/studio/kilns/cold", ["200"]),
  endpoint("GET /api/studio/kilns/{id}", ["200", "404 kiln_not_found"]),
  endpoint("POST /api/studio/kilns", ["201"]),
  endpoint("POST /api/studio/kilns/{id}/firings", ["202", "409 kiln_hot"]),
];

const CONTROLLER = "src/kilns/kilns.controller.ts";
const SERVICE = "src/kilns/kilns.service.ts";
const FIRINGS = "POST /api/studio/kilns/{id}/firings";

testFixture(apiSourceCheck, FILES, ENDPOINTS, [
  ["a renamed route", CONTROLLER, "firings/", "fire", `${FIRINGS} @ ${CONTROLLER}:9`],
  [
    "a shadowed route",
    CONTROLLER,
    '  @Get("cold")',
    '  @Get(":name") named(@Param() id) { return this.kilns.find(id); } @Get("cold")',
    `GET /api/studio/kilns/cold @ ${CONTROLLER}:6`,
  ],
  ["another status of success", CONTROLLER, "ACCEPTED", "OK", `${FIRINGS} 202 @ ${CONTROLLER}:10`],
  [
    "a renamed code in a service",
    SERVICE,
    "kiln_not_found",
    "missing",
    `GET /api/studio/kilns/{id} 404 kiln_not_found @ ${SERVICE}:10`,
  ],
  ["a dropped error", SERVICE, "throw new KilnHot();", "return;", `${FIRINGS} 409 kiln_hot @ ${CONTROLLER}:9`],
  [
    "a controller that no module lists",
    "src/app.module.ts",
    "[HealthController]",
    "[]",
    "GET /health @ src/app.module.ts:5",
  ],
]);

test("adds the version to the path", async () => {
  const files = plant(
    FILES,
    "src/main.ts",
    "  await app.listen",
    '  app.enableVersioning({ defaultVersion: "2" });\n  await app.listen',
  );
  const { outcomes } = await runCheck(apiSourceCheck, files, [endpoint("POST /api/v2/studio/kilns")]);
  expect(outcomes).toEqual({ "POST /api/v2/studio/kilns": "passed" });
});

test.each([
  ["a pipe", FILES, "400 invalid"],
  [
    "a guard",
    plant(
      plant(FILES, CONTROLLER, "Post }", "Post, UseGuards }"),
      CONTROLLER,
      '  @Get(":id")',
      '  @UseGuards(Members) @Get(":id")',
    ),
    "403",
  ],
  [
    "a service that is injected by token",
    plant(FILES, CONTROLLER, "kilns: KilnsService", "kilns: KilnPort"),
    "404 kiln_not_found",
  ],
])("leaves unchecked what %s may produce", async (_title, files, response) => {
  const { outcomes } = await runCheck(apiSourceCheck, files, [endpoint("GET /api/studio/kilns/{id}", [response])]);
  expect(outcomes[`GET /api/studio/kilns/{id} ${response}`]).toBe("unchecked");
});
