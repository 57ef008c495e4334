const WEB = `import java.util.*;
import org.springframework.http.*;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.server.ResponseStatusException;
`;

/** One source file, as an entry for a map of files. */
export const java = (name, source) => ({
  [`src/main/java/org/shed/${name}.java`]: `package org.shed.${name.split("/")[0]};\n${WEB}${source}\n`,
});

export const SETTINGS = "src/main/resources/application.yml";

export const SPRING_PROJECT = {
  "pom.xml": "<project><artifactId>spring-boot-starter-web</artifactId></project>\n",
  [SETTINGS]: `info:
  version: @project.version@
server:
  servlet:
    context-path: /api
  error:
    include-message: always
`,
  ...java(
    "web/Paths",
    `public final class Paths {
  static final int VERSION = 1;
  public static final String ROOT = "/v" + VERSION;
  public static final class Loans {
    public static final String ALL = ROOT + "/loans";
  }
  public static final String ONE = "{loanId:\\\\d+}";
}`,
  ),
  ...java(
    "web/LoanApi",
    `import static org.shed.web.Paths.ONE;
import org.shed.loans.Loan;

@RequestMapping(Paths.Loans.ALL)
public interface LoanApi {
  @GetMapping(path = ONE, produces = "application/json")
  Loan show(@PathVariable long loanId);

  @RequestMapping(value = "/{id}", method = RequestMethod.DELETE)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void close(@PathVariable long id);
}`,
  ),
  ...java(
    "web/LoanController",
    `import org.shed.loans.*;

@RestController
class LoanController implements LoanApi {
  private final LoanService service;

  LoanController(LoanService service) { this.service = service; }

  @PostMapping
  ResponseEntity<?> open(@RequestBody Loan loan) {
    if (service.isOnLoan(loan.tool())) {
      return ResponseEntity.status(HttpStatus.CONFLICT).body(Map.of("error", "tool_on_loan"));
    }
    return new ResponseEntity<>(loan, HttpStatus.CREATED);
  }

  @GetMapping({"/late", "/overdue"})
  List<Loan> overdue() { return List.of(); }

  @Override
  public Loan show(long loanId) { return service.find(loanId); }

  @Override
  public void close(long id) { }
}`,
  ),
  ...java(
    "web/Failures",
    `import org.shed.loans.ShedException;

@RestControllerAdvice
class Failures {
  record Problem(String code, String message) {}

  @ExceptionHandler(ShedException.class)
  ResponseEntity<Problem> refuse(ShedException failure) {
    var problem = new Problem(failure.getCode().name().toLowerCase(), failure.getMessage());
    return ResponseEntity.status(failure.getCode().getStatus()).body(problem);
  }
}`,
  ),
  ...java("loans/Loan", "public record Loan(long id, String tool) {}"),
  ...java("loans/LoanService", "public interface LoanService { Loan find(long id); boolean isOnLoan(String tool); }"),
  ...java(
    "loans/StoredLoans",
    `@org.springframework.stereotype.Service
@lombok.RequiredArgsConstructor
class StoredLoans implements LoanService {
  private final LoanRepository loans;

  public Loan find(long id) {
    return loans.findById(id).orElseThrow(() -> new NoSuchLoan(id));
  }

  public boolean isOnLoan(String tool) { return loans.existsByTool(tool); }
}`,
  ),
  ...java(
    "loans/LoanRepository",
    `import org.springframework.data.repository.CrudRepository;
interface LoanRepository extends CrudRepository<Loan, Long> { boolean existsByTool(String tool); }`,
  ),
  ...java(
    "loans/Code",
    `@lombok.Getter
public enum Code {
  LOAN_NOT_FOUND(HttpStatus.NOT_FOUND), TOOL_RETIRED(HttpStatus.GONE);
  private final HttpStatus status;
  Code(HttpStatus status) { this.status = status; }
}`,
  ),
  ...java(
    "loans/ShedException",
    `public class ShedException extends RuntimeException {
  private final Code code;
  ShedException(Code code, String message) { super(message); this.code = code; }
  public Code getCode() { return code; }
}`,
  ),
  ...java(
    "loans/NoSuchLoan",
    `class NoSuchLoan extends ShedException {
  NoSuchLoan(long id) { super(Code.LOAN_NOT_FOUND, "There is no loan " + id); }
}`,
  ),
  ...java(
    "web/BranchClient",
    `@org.springframework.cloud.openfeign.FeignClient("branch")
interface BranchClient { @GetMapping("/v1/loans/overdue") List<String> overdue(); }`,
  ),
  "src/test/java/org/shed/Stub.java": `${WEB}@RestController class Stub { @PostMapping("/v1/loans") void open() {} }`,
};
