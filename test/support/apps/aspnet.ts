/** A runnable app. Unit tests check it against a contract, and the external suite against the real framework. */
export const ASPNET_APP = {
  "Shed.csproj": `<Project Sdk="Microsoft.NET.Sdk.Web">
  <PropertyGroup><TargetFramework>net10.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>
</Project>
`,
  "Program.cs": `using Shed;
var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers();
var app = builder.Build();
app.MapControllers();
app.MapControllerRoute("pages", "pages/{controller}/{action=Index}");
var sheds = app.MapGroup("/sheds").WithTags("sheds");
sheds.MapGet("/", () => new Shelf("A", 2));
sheds.MapGroup("{shed:int}").MapShelves();
app.Run();
`,
  "Shelves.cs": `using Microsoft.AspNetCore.Http.HttpResults;
namespace Shed;

public record Shelf(string URLCode, int Height);
public class NewShelf { public required string Code { get; init; } public int? Height { get; init; } }

public static class Shelves {
    const string Path = "shelves";
    public static void MapShelves(this IEndpointRouteBuilder routes) {
        var group = routes.MapGroup($"/{Path}");
        group.MapPost("", Add);
        group.MapMethods("{code}", new[] { "PUT", "PATCH" }, (string code) => Results.NoContent());
        group.MapDelete("{code}", async (string code) => { await Task.Yield(); });
    }
    static async Task<Results<Created<Shelf>, NotFound>> Add(int shed, NewShelf shelf) =>
        TypedResults.Created("/", new Shelf(shelf.Code, 1));
}
`,
  "Controllers/LoansController.cs": `using System.ComponentModel.DataAnnotations;
using System.Text.Json.Serialization;
using Microsoft.AspNetCore.Mvc;
namespace Shed.Controllers;

public record NewLoan([Required, Range(1, 999)] int? ToolId, [property: JsonPropertyName("note_text")] string Note, int Days = 7);
public enum State { Open, Closed }
public class Stored<TKey> { public TKey Id { get; set; } [JsonIgnore] public string Secret { get; set; } }
public class Loan : Stored<int> { public State State { get; set; } public List<string> Tags { get; } = new(); }

[ApiController, Route("api/v1/[controller]")]
public abstract class ApiBase : ControllerBase {
    [HttpDelete("{id:int}")] public virtual IActionResult Remove(int id) => Ok();
}

public class LoansController : ApiBase {
    [HttpPost]
    public ActionResult<Loan> Create(NewLoan loan) {
        if (loan.ToolId == 13) return Conflict(new { error = "tool_on_loan" });
        return CreatedAtAction(nameof(Find), new { id = 1 }, new Loan());
    }
    [HttpGet("{id:int}")]
    public async Task<ActionResult<Loan>> Find(int id) {
        var loan = new Loan { Id = id };
        return id == 13 ? NotFound(new { error = "loan_not_found" }) : loan;
    }
    [HttpGet, Route("overdue"), Route("~/late")] public IEnumerable<Loan> Overdue() => [];
    [HttpPut("{id}/[action]")] public IActionResult RenewAsync() => StatusCode(StatusCodes.Status202Accepted, new { Days = 7 });
    public override IActionResult Remove(int id) => NoContent();
    [NonAction] public void Help() {}
}

public class HoursController : Controller {
    [HttpGet] public IActionResult Today() => Json(new { opens = 9 });
}
`,
};
