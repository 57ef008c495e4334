import { test } from "vitest";
import { checkStack } from "./stacks.js";

const FIRE = `def fire(id): return (409, {"error": "kiln_hot"}) if id == 9 else (201, {"id": id})\n`;
const STUB = `def fire(id): return (409, {"error": "kiln_hot"})\n`;

/** Each defines `send(path)` for an app that it builds from `fire`. */
const APPS = {
  flask: `
from flask import Flask, request
app = Flask(__name__)
@app.post("/kilns/<int:id>/fire")
def view(id): return fire(id)[::-1]
def send(path): return app.test_client().post(path, json={"cone": 6}).status_code`,
  fastapi: `
from fastapi import APIRouter, FastAPI
from fastapi.responses import JSONResponse
from fastapi.testclient import TestClient
app, router = FastAPI(), APIRouter()
@router.post("/{id}/fire")
def view(id: int, body: dict): return JSONResponse(*fire(id)[::-1])
app.include_router(router, prefix="/kilns")
def send(path): return TestClient(app).post(path, json={"cone": 6}).status_code`,
  starlette: `
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Mount, Route
from starlette.testclient import TestClient
async def view(request):
    await request.json()
    return JSONResponse(*fire(request.path_params["id"])[::-1])
app = Starlette(routes=[Mount("/kilns", Starlette(routes=[Route("/{id:int}/fire", view, methods=["POST"])]))])
def send(path): return TestClient(app).post(path, json={"cone": 6}).status_code`,
  django: `
import django
from django.conf import settings
from django.http import JsonResponse
from django.test import Client, override_settings
from django.urls import re_path
if not settings.configured:
    settings.configure(ALLOWED_HOSTS=["*"], SECRET_KEY="made up")
    django.setup()
def view(request, id):
    request.read()
    return JsonResponse(fire(int(id))[1], status=fire(int(id))[0])
urlpatterns = [re_path(r"^kilns/(?P<id>[0-9]+)/fire$", view)]
def send(path):
    with override_settings(ROOT_URLCONF=__name__): return Client().post(path, {"cone": 6}, "application/json").status_code`,
};

const TESTS = `
import sitecustomize, unittest, kiln_app
assert sitecustomize.IS_THE_USERS
class KilnTest(unittest.TestCase):
    def test_fires(self): assert kiln_app.send("/kilns/1/fire") == 201
    def test_shrugs(self): kiln_app.send("/kilns/9/fire")
    def test_is_lost(self): assert kiln_app.send("/nowhere") == 404
    def test_stubs(self): assert send("/kilns/2/fire") == 409`;

test.each([
  ["flask", "python -m pytest -q"],
  ["flask", "python -m unittest discover tests"],
  ["fastapi", "PYTHONPATH=src pytest -q"],
  ["starlette", "python -m unittest discover tests"],
  ["django", "python -m pytest -q"],
  ["django", "python -m unittest discover tests"],
])("%s under %s, with the user's own PYTHONPATH and sitecustomize", (name, command) =>
  checkStack(
    {
      "src/kiln_app.py": FIRE + APPS[name],
      "src/sitecustomize.py": "IS_THE_USERS = True",
      "tests/test_kilns.py": STUB + APPS[name] + TESTS,
    },
    command,
    { env: { PYTHONPATH: "src" } },
  ),
);
