# Records Flask, Django and Starlette apps, as the lines that src/record/raw-line.ts describes.
# Tests replace clocks and files, so the originals are taken now. No fault of its own may show,
# so a wrapper passes on whatever arguments a version of its framework gives it.
import json
import os
import re
import sys
from binascii import b2a_base64
from os import getpid, write as write_bytes
from time import monotonic

FOLDER = os.environ["GATEWRIGHT_TRAFFIC"]
with open(os.path.join(FOLDER, "settings.json")) as settings_file:
    SETTINGS = json.load(settings_file)
LIMIT = SETTINGS["maxBodyBytes"]
ALTERED_BODY = SETTINGS["alteredBody"].encode()
open_file, dumps, clocks = os.open, json.dumps, [monotonic]
logs = {}
current = {}


def attempt(action, *args):
    try:
        return action(*args)
    except Exception:
        return None


def write(line):
    pid = getpid()
    if pid not in logs:
        logs[pid] = open_file("%s/python-%d.jsonl" % (FOLDER, pid), os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    known = {key: value for key, value in line.items() if value is not None}
    write_bytes(logs[pid], (dumps(dict(known, at=clocks[0]())) + "\n").encode())


def describe(content_type, data, encoding=None):
    """`data` is None for a body that was not read."""
    body = {"type": content_type or "", "encoding": encoding or "", "size": 1 if data is None else len(data)}
    if data is not None and len(data) <= LIMIT:
        body["data"] = b2a_base64(data).decode().strip()
    return body


def locate(handler):
    """The file of the code that answers tells the app from a test's stub."""
    handler = getattr(handler, "view_class", None) or getattr(handler, "cls", None) or handler
    handler = getattr(handler, "func", handler)
    while hasattr(handler, "__wrapped__"):
        handler = handler.__wrapped__
    file = getattr(sys.modules.get(getattr(handler, "__module__", None)), "__file__", None)
    return [os.path.realpath(file)] if file else []


def list_alterations(exchange, status):
    files = exchange.get("files")
    if files and all(file in SETTINGS["stubFiles"] for file in files):
        return []
    path = exchange["url"].split("?")[0]
    return [
        one
        for one in SETTINGS["alterations"]
        if (one["method"], one["status"]) == (exchange["method"], status) and re.search(one["pattern"], path)
    ]


def record(exchange, status, content_type, data, encoding):
    """Returns the alteration that applies, if any."""
    fitting = [one for one in list_alterations(exchange, status) if re.search(one["bodyPattern"].encode(), data or b"")]
    alteration = fitting[0] if fitting else None
    response = describe(content_type, data, encoding)
    write(dict(exchange, kind="exchange", status=status, response=response, altered=alteration and alteration["id"], **current))
    return alteration


def set_test(name, file=None, in_hook=False):
    current.clear()
    if name is not None:
        current.update(test=name, testFile=file and os.path.realpath(str(file)), inHook=in_hook)
    # For a server that the tests have started as a process of its own.
    write(dict(current, kind="test"))


def patch_pytest(module):
    update = module._update_current_test_var

    def note(item, when):
        scopes = item.nodeid.split("::")[1:]
        set_test(when and " > ".join(scopes), getattr(item, "path", None) or item.fspath)

    def update_and_note(*args, **kwargs):
        attempt(note, *args)
        return update(*args, **kwargs)

    module._update_current_test_var = update_and_note


def patch_unittest(module):
    run = module.TestCase.run

    def note(test):
        file = getattr(sys.modules.get(type(test).__module__), "__file__", None)
        set_test("%s > %s" % (type(test).__name__, test._testMethodName), file)

    def run_and_note(self, *args, **kwargs):
        __tracebackhide__ = True
        if current:
            return run(self, *args, **kwargs)
        attempt(note, self)
        try:
            return run(self, *args, **kwargs)
        finally:
            attempt(set_test, None)

    module.TestCase.run = run_and_note


def patch_flask(module):
    process = module.Flask.process_response

    def note(app, response):
        from flask import request
        from urllib.parse import urlencode

        rule = request.url_rule
        if request.mimetype in ("application/x-www-form-urlencoded", "multipart/form-data"):
            names = [(name, "") for name in list(request.form) + list(request.files)]
            sent = describe("application/x-www-form-urlencoded", urlencode(names).encode())
        else:
            size = request.content_length or 0
            data = request.get_data() if size <= LIMIT else None
            # The handler may have read the stream itself.
            sent = describe(request.content_type, data if data is not None and len(data) == size else None)
        exchange = {
            "method": request.method,
            "url": "%s%s?%s" % (request.script_root, request.path, request.query_string.decode("latin-1")),
            "routed": rule is not None,
            "route": rule and rule.rule,
            "files": locate(app.view_functions.get(rule.endpoint)) if rule else [],
            "request": sent,
        }
        data = None if response.is_streamed or response.direct_passthrough else response.get_data()
        alteration = record(exchange, response.status_code, response.content_type, data, response.content_encoding)
        return alteration and app.response_class(ALTERED_BODY, alteration["newStatus"], mimetype="application/json")

    def process_and_note(self, *args, **kwargs):
        response = process(self, *args, **kwargs)
        altered = attempt(note, self, response)
        return response if altered is None else altered

    module.Flask.process_response = process_and_note


def patch_django(module):
    handler = module.BaseHandler
    respond, respond_async = handler.get_response, getattr(handler, "get_response_async", None)

    def read(request):
        # Once a view has read the stream, the body is gone.
        size = int(request.META.get("CONTENT_LENGTH") or 0)
        is_wanted = size <= LIMIT and re.search("json|urlencoded", request.content_type or "")
        return describe(request.content_type, b"" if size == 0 else request.body if is_wanted else None)

    def note(request, sent, response):
        match = request.resolver_match
        exchange = {
            "method": request.method,
            "url": request.get_full_path(),
            "routed": match is not None,
            "route": match and match.route,
            "files": locate(match.func) if match else [],
            "request": sent or describe(None, None),
        }
        data = None if response.streaming else response.content
        alteration = record(exchange, response.status_code, response.get("Content-Type"), data, response.get("Content-Encoding"))
        if alteration is None:
            return None
        from django.http import HttpResponse

        altered = HttpResponse(ALTERED_BODY, "application/json", status=alteration["newStatus"])
        # What tests of the REST framework read.
        altered.data = json.loads(ALTERED_BODY)
        altered._resource_closers = getattr(response, "_resource_closers", [])
        return altered

    def respond_and_note(self, request, *args, **kwargs):
        sent = attempt(read, request)
        response = respond(self, request, *args, **kwargs)
        return attempt(note, request, sent, response) or response

    async def respond_and_note_async(self, request, *args, **kwargs):
        sent = attempt(read, request)
        response = await respond_async(self, request, *args, **kwargs)
        return attempt(note, request, sent, response) or response

    handler.get_response = respond_and_note
    if respond_async:
        handler.get_response_async = respond_and_note_async


def patch_starlette(module):
    call = module.Starlette.__call__

    async def call_and_note(self, scope, receive, send):
        # A mounted app is called within the outer one.
        if scope.get("type") != "http" or "gatewright.recorded" in scope:
            return await call(self, scope, receive, send)
        scope["gatewright.recorded"] = True
        url = "%s?%s" % (scope.get("path"), scope.get("query_string", b"").decode("latin-1"))
        sent, answered, held, state = bytearray(), bytearray(), [], {}

        def header(headers, name):
            return next((value.decode("latin-1") for key, value in headers or [] if key.lower() == name), None)

        def describe_exchange():
            has_body = header(scope["headers"], b"content-length") not in (None, "0") or sent
            data = bytes(sent) if state.get("is_read") or not has_body else None
            # A mount is an endpoint too, until one of its own routes takes the request.
            is_routed = "endpoint" in scope and not hasattr(scope["endpoint"], "routes")
            names = {str(value): "{%s}" % name for name, value in scope.get("path_params", {}).items()}
            filled = "/".join(names.get(part, part) for part in scope["path"].split("/"))
            route = scope.get("route") if hasattr(scope.get("route"), "endpoint") else None
            return {
                "method": scope["method"],
                "url": url,
                # A middleware may have handed a copy of the scope to the router.
                "routed": True if is_routed else False if "router" in scope else None,
                "route": getattr(route, "path", filled) if is_routed else None,
                "files": locate(scope.get("endpoint")),
                "request": describe(header(scope["headers"], b"content-type"), data),
            }

        def finish():
            start = state.pop("start")
            content_type, encoding = (header(start.get("headers"), name) for name in (b"content-type", b"content-encoding"))
            return record(describe_exchange(), start["status"], content_type, bytes(answered), encoding)

        async def receive_and_note():
            message = await receive()
            if message["type"] == "http.request":
                if len(sent) <= LIMIT:
                    sent.extend(message.get("body", b""))
                state["is_read"] = not message.get("more_body")
            return message

        async def send_and_note(message):
            if message["type"] == "http.response.start":
                state["start"] = message
                state["holds"] = SETTINGS["alterations"] and attempt(lambda: list_alterations(describe_exchange(), message["status"]))
            elif len(answered) <= LIMIT:
                attempt(answered.extend, message.get("body", b""))
            is_last = message["type"] == "http.response.body" and not message.get("more_body")
            alteration = attempt(finish) if is_last else None
            held.append(message)
            if alteration:
                headers = [(b"content-type", b"application/json")]
                start = {"type": "http.response.start", "status": alteration["newStatus"], "headers": headers}
                held[:] = [start, {"type": "http.response.body", "body": ALTERED_BODY}]
            while held and (is_last or not state.get("holds")):
                await send(held.pop(0))

        try:
            return await call(self, scope, receive_and_note, send_and_note)
        finally:
            if "start" in state and not held:
                attempt(finish)

    module.Starlette.__call__ = call_and_note


PATCHES = {
    "_pytest.runner": patch_pytest,
    "unittest.case": patch_unittest,
    "flask.app": patch_flask,
    "django.core.handlers.base": patch_django,
    "starlette.applications": patch_starlette,
}


class Patcher:
    """Lets the other finders find a module, and patches it once it has run."""

    def find_spec(self, name, path=None, target=None):
        if name not in PATCHES:
            return None
        finders = [finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec")]
        patch = PATCHES.pop(name)
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in finders)), None)
        PATCHES[name] = patch
        loader = spec and spec.loader
        if not hasattr(loader, "exec_module") or isinstance(loader, type):
            return spec
        execute = loader.exec_module

        def execute_and_patch(module):
            # One loader may serve many modules.
            del loader.exec_module
            execute(module)
            if module.__name__ == name:
                attempt(patch, module)

        loader.exec_module = execute_and_patch
        return spec


sys.meta_path.insert(0, Patcher())
