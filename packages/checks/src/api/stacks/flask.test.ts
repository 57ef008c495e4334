import { CONFLICT, EVERY_ENDPOINT, NOT_FOUND, testFixture } from "../test-support/stack-fixture.js";

const STRAY_APP = `from flask import Flask

app = Flask(__name__)
app.add_url_rule("/api/v1/loans/overdue", "overdue", lambda: [])
`;

const FILES = {
  "src/shed/__init__.py": `from flask import Flask, jsonify

def create_app(config=None):
    app = Flask(__name__)
    from .api import bp
    app.register_blueprint(bp, url_prefix="/api" + "/v1")

    @app.errorhandler(404)
    def not_found(error):
        return jsonify(error=error.description), 404

    return app
`,
  "src/shed/api/__init__.py": `from flask import Blueprint

bp = Blueprint("api", __name__, url_prefix="/replaced")

from shed.api.loans import loans
bp.register_blueprint(loans)
`,
  "src/shed/api/loans.py": `from http import HTTPStatus
from flask import Blueprint, jsonify, request
from .loan_view import LOANS, LoanView

loans = Blueprint("loans", __name__, url_prefix="/loans")
loans.add_url_rule("/<int:loan_id>", view_func=LoanView.as_view("loan"))

@loans.route("", methods=["GET", "POST"])
def collection():
    if request.method == "GET":
        return jsonify(list(LOANS))
    if request.get_json().get("tool") in LOANS:
        return {"error": "tool_on_loan"}, HTTPStatus.CONFLICT
    response = jsonify({"id": 1})
    response.status_code = 201
    return response

@loans.get("/overdue")
def overdue():
    return []
`,
  "src/shed/api/loan_view.py": `from flask import abort
from flask.views import MethodView

LOANS = {}

class LoanView(MethodView):
    def get(self, loan_id):
        if loan_id not in LOANS:
            abort(404, description="loan_not_found")
        return {"id": loan_id}

    def delete(self, loan_id):
        return "", 204
`,
  "tests/test_loans.py": STRAY_APP,
  ".venv/lib/site-packages/demo/app.py": STRAY_APP,
};

testFixture(FILES, {
  drifts: [
    [
      "loans.add_url_rule(",
      'loans.add_url_rule("/<int:n>", "old", lambda n: "", methods=["DELETE"])\nloans.add_url_rule(',
      "DELETE /loans/{id} 204",
    ],
    ["@loans.get(", "# @loans.get(", "GET /loans/overdue"],
    [', url_prefix="/api" + "/v1"', "", ...EVERY_ENDPOINT],
    ["bp.register_blueprint(loans)", "", ...EVERY_ENDPOINT],
    ['["GET", "POST"]', '["GET", "PUT"]', "POST /loans"],
    ["def delete", "def put", "DELETE /loans/{id}"],
    ['"/overdue"', '"/late"', "GET /loans/overdue"],
    ["status_code = 201", "status_code = 200", "POST /loans 201"],
    ['request.method == "GET"', 'request.method == "POST"', "POST /loans 201", CONFLICT],
    ["HTTPStatus.CONFLICT", "HTTPStatus.GONE", CONFLICT],
    ["error=error.description", 'error="not_found"', NOT_FOUND],
  ],
  doubts: [
    ["def overdue():", "def overdue(:", "GET /loans/overdue"],
    ['"/api" + "/v1"', 'app.config["PREFIX"]', "POST /loans"],
    ['@loans.get("/overdue")', '@extension.get("/overdue")', "GET /loans/overdue"],
    ['return {"error": "tool_on_loan"}, HTTPStatus.CONFLICT', "import vendor; return vendor.refuse()", CONFLICT],
  ],
  refactors: [
    ['"/api" + "/v1"', '"/api/{}/".format("v1")'],
    ["<int:loan_id>", "<loan_id>"],
    [
      'abort(404, description="loan_not_found")',
      'from werkzeug.exceptions import NotFound; raise NotFound("loan_not_found")',
    ],
  ],
});
