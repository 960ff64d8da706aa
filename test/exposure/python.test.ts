import { expect, test } from 'vitest';
import { listed } from './listing.js';

test('Flask and FastAPI', async () => {
  expect(
    await listed(`
-- shop/__init__.py --
from flask import Flask
def create_app():
    app = Flask(__name__)
    from shop.admin import bp
    app.register_blueprint(bp, url_prefix="/staff")
    return app
-- shop/admin.py --
from flask import Blueprint
from flask.views import MethodView
bp = Blueprint("admin", __name__, url_prefix="/replaced")
lost = Blueprint("lost", __name__)
class Item(MethodView):
    decorators = [login_required]
    def get(self): pass
    def delete(self): pass
bp.add_url_rule("/item", view_func=Item.as_view("item"))
@lost.get("/lost")
def unmounted(): pass
-- shop/views.py --
from shop.admin import bp
@bp.route("/a", methods=["GET", "POST"])
@login_required
def guarded(): pass
@login_required
@bp.route("/b")
def too_late(): pass
@cache.get("/decoy")
def decoy(): pass
-- api/deps.py --
from typing import Annotated
from fastapi import Depends
def get_db(): pass
def get_current_user(): pass
User = Annotated[dict, Depends(get_current_user)]
-- api/main.py --
from fastapi import APIRouter, Depends, FastAPI
from api.deps import User, get_db
app = FastAPI()
router = APIRouter(prefix="/users")
@router.get("/me")
def me(user: User, db=Depends(get_db)): pass
app.include_router(router, prefix="/v1", dependencies=[Depends(verify_key)])
app.include_router(load("plugin"))
@app.post("/open")
def opened(db=Depends(get_db)): requests.get("/decoy")
`),
  ).toEqual([
    'DELETE /staff/item -> Item.delete [login_required]',
    'GET /staff/a -> guarded [login_required]',
    'GET /staff/b -> too_late',
    'GET /staff/item -> Item.get [login_required]',
    'GET /v1/users/me -> me [verify_key, get_current_user]',
    'GET {?}/lost -> unmounted',
    'POST /open -> opened',
    'POST /staff/a -> guarded [login_required]',
    'api/main.py:8: the router that is included here could not be followed',
  ]);
});

test.each(['flask_restx', 'flask_restplus'])('namespaces of %s', async (module) => {
  expect(
    await listed(`
-- shop/__init__.py --
from flask import Flask
def create_app():
    app = Flask(__name__)
    from shop.api import blueprint
    app.register_blueprint(blueprint)
-- shop/api.py --
from flask import Blueprint
from ${module} import Api, Namespace, Resource
from shop.users import admin_ns
from elsewhere import foreign
blueprint = Blueprint("api", __name__, url_prefix="/api")
api = Api(blueprint, prefix="/v1")
api.add_namespace(admin_ns, "/people")
api.add_namespace(foreign)
tags = api.namespace("tags", decorators=[jwt_required()])
notes, lost = Namespace("unused", path="/notes/"), Namespace("lost")
api.add_namespace(notes)
@api.route("/ping", "/health")
@tags.route("/")
@notes.route("/<id>", methods=["PUT"])
@lost.route("")
class Plain(Resource):
    def get(self): pass
    def put(self): pass
    def helper(self): pass
-- shop/users.py --
from ${module} import Namespace, Resource
admin_ns = Namespace("users")
@admin_ns.route("/<int:id>")
@admin_ns.param("id")
class User(Resource):
    method_decorators = [login_required, cached]
    @admin_ns.doc(security="key")
    @admin_ns.deprecated
    def get(self): pass
    @admin_required
    def delete(self): pass
@map.route("/decoy")
class Decoy(Resource):
    def get(self): pass
`),
  ).toEqual([
    'DELETE /api/v1/people/<int:id> -> User.delete [login_required, admin_required]',
    'GET /api/v1/health -> Plain.get',
    'GET /api/v1/people/<int:id> -> User.get [login_required]',
    'GET /api/v1/ping -> Plain.get',
    'GET /api/v1/tags/ -> Plain.get [jwt_required()]',
    'GET {?}/lost -> Plain.get',
    'PUT /api/v1/health -> Plain.put',
    'PUT /api/v1/notes/<id> -> Plain.put',
    'PUT /api/v1/ping -> Plain.put',
    'PUT /api/v1/tags/ -> Plain.put [jwt_required()]',
    'PUT {?}/lost -> Plain.put',
    'shop/api.py:8: the namespace that is added here could not be followed',
  ]);
});

test('Flask-RESTful', async () => {
  expect(
    await listed(`
-- resources.py --
from flask_restful import Resource
class Private(Resource):
    decorators = [auth.login_required]
class Todo(Private):
    method_decorators = {"post": [check_token]}
    def get(self): pass
    def post(self): pass
-- app.py --
from flask import Flask
import flask_restful
from resources import Todo
from elsewhere import Foreign
api = flask_restful.Api(None, "/v2")
api.add_resource(Todo, "/todos", endpoint="todos")
api.add_resource(Foreign, "/foreign")
pool.add_resource(Todo, "/decoy")
@api.resource("/up")
class Up(flask_restful.Resource):
    def get(self): pass
def create_app():
    api.init_app(Flask(__name__))
`),
  ).toEqual([
    'GET /v2/todos -> Todo.get [auth.login_required]',
    'GET /v2/up -> Up.get',
    'POST /v2/todos -> Todo.post [check_token, auth.login_required]',
    'app.py:7: this resource is not in the repository',
  ]);
});

test('Django and REST framework', async () => {
  expect(
    await listed(`
-- site_/settings.py --
ROOT_URLCONF = "site_.urls"
-- site_/urls.py --
from django.contrib import admin
from django.urls import include, path
urlpatterns = [path("admin/", admin.site.urls), path("blog/", include("blog.urls"))]
-- blog/__init__.py --
-- blog/urls.py --
from django.urls import include, path, re_path
from rest_framework import routers
from . import views
router = routers.SimpleRouter()
router.register("tags", views.Tags)
unused = [path("decoy/", views.index)]
urlpatterns = [
    path("", views.index),
    re_path(r"^(?P<year>\\d+)/$", staff_member_required(views.archive)),
    path("edit/", views.Edit.as_view()),
]
urlpatterns += [path("api/", include(router.urls))]
-- blog/views.py --
from rest_framework import viewsets
@csrf_exempt
@require_POST
def index(request): pass
@login_required
def archive(request): pass
class Private(LoginRequiredMixin, View): pass
class Edit(Private):
    def get(self, request): pass
    def post(self, request): pass
class Tags(viewsets.ReadOnlyModelViewSet):
    permission_classes = [IsOwner]
    def list(self, request): pass
    @action(detail=True, methods=["post"], permission_classes=[AllowAny])
    def follow(self, request): pass
`),
  ).toEqual([
    'ANY /blog/(?P<year>\\d+)/ -> archive [staff_member_required, login_required]',
    'ANY /blog/edit/ -> Edit.get, Edit.post [LoginRequiredMixin]',
    'GET /blog/api/tags/ -> Tags.list [IsOwner]',
    'GET /blog/api/tags/<pk>/ -> Tags [IsOwner]',
    'POST /blog/ -> index',
    'POST /blog/api/tags/<pk>/follow/ -> Tags.follow',
    'site_/urls.py:3: the routes of admin.site.urls are not in the repository',
  ]);
});

test('click, Typer and FastMCP, and a file with a syntax error', async () => {
  expect(
    await listed(`
-- a.py --
import click
@click.group()
def tool(): pass
@tool.command()
def sync_all(): pass
@click.command
def alone(): pass
tool.add_command(alone, "other")
@bot.command()
def decoy(): pass
-- b.py --
import typer
app, users = typer.Typer(), typer.Typer()
app.add_typer(users, name="users")
@users.command("rm")
def remove(): pass
-- c.py --
from mcp.server.fastmcp import FastMCP
mcp = FastMCP("demo")
@mcp.tool
def add(): pass
@mcp.tool(name="find")
def search(): pass
@agent.tool()
def decoy(): pass
x = = 1
`),
  ).toEqual([
    'cli tool other -> alone',
    'cli tool sync-all -> sync_all',
    'cli users rm -> remove',
    'mcp add -> add',
    'mcp find -> search',
    'c.py: it does not parse in full',
  ]);
});

test('Django, where its own source is in the repository', async () => {
  expect(
    await listed(`
-- django/__init__.py --
-- django/urls/__init__.py --
def path(route, view): pass
-- settings.py --
ROOT_URLCONF = "urls"
-- urls.py --
from django.urls import path
def home(request): pass
urlpatterns = [path("home/", home)]`),
  ).toEqual(['ANY /home/ -> home']);
});

test('an API whose routes are not followed is named as a gap', async () => {
  expect(
    await listed(`
-- api.py --
from ninja import NinjaAPI
api = NinjaAPI(version="v1")`),
  ).toEqual([expect.stringMatching(/^api.py:2.*the routes of Django Ninja are not followed/)]);
});
