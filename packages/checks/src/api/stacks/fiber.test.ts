import { GO_SERVICE } from "../test-support/go-service.js";
import { CONFLICT, EVERY_ENDPOINT, NOT_FOUND, testFixture } from "../test-support/stack-fixture.js";

const FILES = {
  "main.go": `package main

import (
	"errors"

	"example.com/shed/internal/lending"
	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/limiter"
	"github.com/gofiber/fiber/v2/middleware/logger"
)

var service = lending.New()

func main() {
	app := fiber.New()
	app.Use(logger.New())
	api := fiber.New()
	app.Mount("/api", api)
	api.Group("v1").Route("/loans", func(loans fiber.Router) {
		loans.Post("/", lend)
		loans.Get("/overdue", func(c *fiber.Ctx) error { return c.JSON([]string{}) })
		loans.Get("/:id", show)
		loans.Delete("/:id", func(c *fiber.Ctx) error { return c.SendStatus(fiber.StatusNoContent) })
	})
	app.Listen(":80")
}

func lend(c *fiber.Ctx) error {
	loan, err := service.Lend(c.Query("tool"))
	if errors.Is(err, lending.ErrOnLoan) {
		return fiber.NewError(fiber.StatusConflict, "tool_on_loan")
	}
	return c.Status(fiber.StatusCreated).JSON(loan)
}

func show(c *fiber.Ctx) error {
	loan, err := service.Find(c.Params("id"))
	if err != nil {
		return c.Status(404).JSON(fiber.Map{"error": "loan_not_found"})
	}
	return c.JSON(loan)
}
`,
  ...GO_SERVICE,
};

const REFUSAL = 'fiber.NewError(fiber.StatusConflict, "tool_on_loan")';
const SHOW = 'loans.Get("/:id", show)';
const BLIND_SHOW = 'loans.Get("/:id", func(c *fiber.Ctx) error { return nil })';
const GUARD =
  'func(c *fiber.Ctx) error { if c.Get("A") == "" { return fiber.NewError(404, "loan_not_found") }; return c.Next() }';
const withErrors = (body) =>
  `app := fiber.New(fiber.Config{ErrorHandler: func(c *fiber.Ctx, err error) error { ${body} }})`;

testFixture(FILES, {
  drifts: [
    ['"/api"', '"/rest"', ...EVERY_ENDPOINT],
    ["loans.Post", "loans.Put", "POST /loans"],
    ['loans.Post("/", lend)', `loans.Post("/", lend)\n${SHOW}`, "GET /loans/overdue"],
    ['loans.Delete("/:id"', 'app.Use(limiter.New())\nloans.Delete("/{id}"', "DELETE /loans/{id}"],
    [".Status(fiber.StatusCreated)", "", "POST /loans 201"],
    ["fiber.StatusConflict", "fiber.StatusGone", CONFLICT],
    ["app := fiber.New()", withErrors("return c.SendStatus(400)"), CONFLICT],
    [SHOW, `${BLIND_SHOW}\nloans.Use(${GUARD})`, NOT_FOUND],
  ],
  doubts: [
    ['loans.Post("/", lend)', "plugins.Install(loans)", "POST /loans"],
    ['loans.Post("/", lend)', 'loans.Use("/", lend)', "POST /loans"],
    [SHOW, `loans.Use(${GUARD})\n${BLIND_SHOW}`, NOT_FOUND],
    ["app := fiber.New()", "app := fiber.New(plugins.Config())", CONFLICT],
    ['"/overdue"', '"/Overdue"', "GET /loans/overdue"],
  ],
  refactors: [
    ['loans.Post("/", lend)', 'all := append([]any{logger.New()}, lend)\nloans.Post("/", all[0], all[1:]...)'],
    ['app.Mount("/api", api)', 'app.Use("/api", api)'],
    ['loans.Get("/:id"', 'loans.Get("/:id<int>"'],
    ['loans.Post("/", lend)', 'loans.Add([]string{fiber.MethodPost}, "/", lend)'],
    ['loans.Post("/", lend)', 'loans.RouteChain("/").Post(lend)'],
    ['loans.Post("/", lend)', 'loans.Post("/", lend)\nloans.Get("/*", func(c *fiber.Ctx) error { return c.Next() })'],
    [REFUSAL, '&fiber.Error{Code: 409, Message: "tool_on_loan"}'],
    [
      "app := fiber.New()",
      withErrors(
        'var e *fiber.Error\nif errors.As(err, &e) { return c.Status(e.Code).JSON(fiber.Map{"error": e.Message}) }\nreturn c.SendStatus(500)',
      ),
    ],
  ],
});
