const ALL = ["index", "create", "store", "show", "edit", "update", "destroy"];

/** A runnable app. Unit tests check it against a contract, and the external suite against the real framework. */
export const LARAVEL_APP = {
  artisan: "",
  "app/Providers/RouteServiceProvider.php": `<?php
namespace App\\Providers;
use Illuminate\\Foundation\\Support\\Providers\\RouteServiceProvider as ServiceProvider;
use Illuminate\\Support\\Facades\\Route;

class RouteServiceProvider extends ServiceProvider {
    public function boot() {
        $this->routes(function () {
            Route::prefix('api')->group(base_path('routes/api.php'));
            $this->mapWeb();
        });
    }
    protected function mapWeb() {
        Route::namespace('App\\Http\\Controllers')->group(base_path('routes/web.php'));
    }
}
`,
  "routes/api.php": `<?php
use App\\Http\\Controllers\\LoanController;
use Illuminate\\Support\\Facades\\Route;

Route::prefix('v1')->name('v1.')->group(function () {
    Route::get('loans/overdue', [LoanController::class, 'overdue']);
    Route::apiResource('loans', LoanController::class)->except(['index', 'update']);
    Route::controller(LoanController::class)->group(function () {
        Route::match(['put', 'post'], 'loans/{loan}/fee', 'charge')->whereNumber('loan');
    });
});
`,
  "routes/web.php": `<?php
use Illuminate\\Support\\Facades\\Route;

Route::resource('shelves', 'ShelfController');
Route::resource('sheds/back-rooms.tools', 'ShelfController')->shallow()->only('index', 'show');
Route::group(['prefix' => 'staff'], function () {
    Route::apiResources(['keys' => 'ShelfController']);
    require __DIR__.'/hours.php';
});
`,
  "routes/hours.php": `<?php
use Illuminate\\Support\\Facades\\Route;

Route::get('hours/{day?}', fn () => ['opens' => 9]);
Route::delete('hours', 'ShelfController@destroy')->prefix('old');
`,
  "app/Http/Controllers/ShelfController.php": `<?php
namespace App\\Http\\Controllers;
class ShelfController {
${ALL.map((action) => `    public function ${action}() {}\n`).join("")}}
`,
  "app/Http/Controllers/LoanController.php": `<?php
namespace App\\Http\\Controllers;
use App\\Http\\{StoreLoan, LoanResource};
use Illuminate\\Http\\Request;
use Illuminate\\Http\\Response;

class LoanController {
    public function store(StoreLoan $request) {
        if ($request->tool_id == 13) return $this->refuse();
        return (new LoanResource(['id' => 1]))->response()->setStatusCode(Response::HTTP_CREATED);
    }
    public function show($loan) {
        if ($loan == 13) return response()->json(['error' => 'loan_not_found'], 404);
        return LoanResource::make(['id' => $loan]);
    }
    public function destroy() { return response()->noContent(); }
    public function overdue() { return LoanResource::collection([]); }
    public function charge(Request $request) {
        $request->validate(['cents' => 'required|integer|between:1,900']);
        return response(['queued' => true], 202);
    }
    private function refuse($status = 409) { return response()->json(['error' => 'tool_on_loan'], $status); }
}
`,
  "app/Http/StoreLoan.php": `<?php
namespace App\\Http;
use Illuminate\\Foundation\\Http\\FormRequest;
use Illuminate\\Validation\\Rule;

class StoreLoan extends FormRequest {
    public function rules() {
        return [
            'tool_id' => 'required|integer|min:1',
            'days' => ['sometimes', 'required', 'integer', 'max:28'],
            'pickup' => ['required', Rule::in(['desk', 'locker'])],
            'note' => 'nullable|string',
        ];
    }
}
`,
  "app/Http/LoanResource.php": `<?php
namespace App\\Http;
use Illuminate\\Http\\Resources\\Json\\JsonResource;

class LoanResource extends JsonResource {
    public function toArray($request) { return ['id' => (int) $this['id'], 'open' => true]; }
}
`,
};

/** The same, for what is read from models, their migrations and declared types. */
export const LARAVEL_MODELS_APP = {
  artisan: "",
  "app/Providers/RouteServiceProvider.php": LARAVEL_APP["app/Providers/RouteServiceProvider.php"]
    .replace("$this->mapWeb();", "")
    .replace("Route::namespace", "// "),
  "routes/api.php": `<?php
use App\\Http\\ToolController;
use Illuminate\\Routing\\Middleware\\SubstituteBindings;
use Illuminate\\Support\\Facades\\Route;

Route::middleware(SubstituteBindings::class)->group(function () {
    Route::get('tag', [ToolController::class, 'tag']);
    Route::get('page', [ToolController::class, 'page']);
    Route::apiResource('tools', ToolController::class)->only('index', 'show', 'store');
    Route::get('tools/{tool}/plain', [ToolController::class, 'plain']);
});
`,
  "database/migrations/1_create.php": `<?php
use Illuminate\\Support\\Facades\\Schema;
return new class {
    public function up() {
        Schema::create('shelves', function ($table) { $table->id(); $table->string('code'); });
        Schema::create('tools', function ($table) {
            $table->id();
            $table->string('name');
            $table->string('secret')->default('x');
            $table->boolean('sharp')->default(true);
            $table->decimal('deposit')->default(2);
            $table->foreignId('shelf_id')->default(7);
            $table->timestamps();
        });
    }
    public function down() { Schema::drop('tools'); }
};
`,
  "database/migrations/2_add_note.php": `<?php
use Illuminate\\Support\\Facades\\Schema;
return new class {
    public function up() { Schema::table('tools', fn ($table) => $table->text('note')->nullable()); }
};
`,
  "database/seed.php":
    "<?php App\\Shelf::forceCreate(['id' => 7, 'code' => 'A'])->tools()->create(['id' => 7, 'name' => 'saw']);",
  "app/Shelf.php": `<?php
namespace App;
class Shelf extends \\Illuminate\\Database\\Eloquent\\Model {
    public $timestamps = false;
    public function tools() { return $this->hasMany(Tool::class); }
}
`,
  "app/Tool.php": `<?php
namespace App;
class Tool extends \\Illuminate\\Database\\Eloquent\\Model {
    protected $guarded = [];
    protected $hidden = ['secret'];
    protected $casts = ['sharp' => 'boolean', 'deposit' => 'decimal:2'];
    public function shelf() { return $this->belongsTo(Shelf::class); }
    public function getTitleAttribute() { return 'The ' . $this->name; }
    public function age(): int { return 3; }
}
`,
  "app/Http/Tag.php": `<?php
namespace App\\Http;
class Tag {
    public string $colour = 'red';
    public static int $made = 0;
    public function __construct(public readonly int $id, public ?Tag $next = null, private bool $isNew = true) {}
}
`,
  "app/Http/ToolResource.php": `<?php
namespace App\\Http;
use Illuminate\\Http\\Resources\\Json\\JsonResource;
class ToolResource extends JsonResource {
    public function toArray($request) {
        return ['id' => $this->id, 'title' => $this->title, 'age' => $this->age(), 'shelf' => $this->shelf->code,
            'sharp' => $this->when(true, $this->resource->sharp), $this->merge(['label' => $this->name])];
    }
}
`,
  "app/Http/ToolController.php": `<?php
namespace App\\Http;
use App\\Tool;
use Illuminate\\Http\\Request;
class ToolController {
    public function index() { return ToolResource::collection(Tool::where('sharp', true)->get()); }
    public function show(Tool $tool) { return new ToolResource($tool); }
    public function plain(Tool $tool) { return $tool; }
    public function store(Request $request) { return $this->save($request); }
    private function save(Request $input) {
        $tool = Tool::create($input->validate(array_merge(['name' => 'required|string'], ['note' => 'string'])));
        return $this->reply($tool->only('id', 'name'), 201);
    }
    private function reply($data, $status) {
        $body = ['tool' => $data];
        $body['saved'] = true;
        return response()->json($body, $status);
    }
    public function tag() { return response()->json(new Tag(7)); }
    public function page() { return response()->json(Tool::paginate()); }
}
`,
};
