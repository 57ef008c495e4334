const java = (name, source) => ({
  [`src/main/java/shed/${name}.java`]: `package shed;
import com.fasterxml.jackson.annotation.*;
import java.util.*;
import javax.validation.Valid;
import javax.validation.constraints.*;
import org.springframework.context.annotation.Profile;
import org.springframework.http.*;
import org.springframework.web.bind.annotation.*;
${source}
`,
});

/** An app that the external suite holds against the real framework. */
export const SPRING_APP = {
  ...java(
    "ToolApi",
    `@RequestMapping({"/tools", "/v2/tools"})
public interface ToolApi {
  @GetMapping("{id:[0-9]+}") Tool show();
  @RequestMapping(value = "/{id}", method = RequestMethod.DELETE) void drop();
}`,
  ),
  ...java(
    "ToolController",
    `@RestController @Profile("!test")
public class ToolController implements ToolApi {
  public Tool show() { return new Tool(); }
  @ResponseStatus(HttpStatus.NO_CONTENT) public void drop() {}
  @GetMapping public List<Tool> list() { return Arrays.asList(new Tool()); }
  @PostMapping(consumes = MediaType.APPLICATION_JSON_VALUE, params = "!draft")
  public ResponseEntity<Tool> add(@Valid @RequestBody Order order) { return ResponseEntity.status(201).body(new Tool()); }
  @PutMapping("/{id}") public void replace(@RequestBody Order order) {}
}`,
  ),
  ...java(
    "ResetController",
    `@RestController @Profile("dev")
public class ResetController { @PostMapping("/tools/reset") public void reset() {} }`,
  ),
  ...java(
    "Order",
    `public class Order {
  @NotNull @JsonProperty("tool_name") public String name;
  @NotNull public int days;
  @Size(max = 9) public String note;
  @NotNull public Tool.State state;
}`,
  ),
  ...java(
    "Tool",
    `public class Tool {
  public enum State { FREE, LENT }
  public long id = 7;
  public transient int visits;
  private String secret = "x";
  @JsonIgnore public String owner = "x";
  @JsonProperty("made_in") private String origin = "x";
  @JsonProperty(access = JsonProperty.Access.WRITE_ONLY) public String pin = "x";
  public String getURL() { return "x"; }
  public boolean isSharp() { return true; }
  public State getState() { return State.FREE; }
  public List<String> getTags() { return Arrays.asList("x"); }
}`,
  ),
};
