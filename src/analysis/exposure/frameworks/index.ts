/** Every framework, under its language. */
import type { Ecosystem } from '../framework.js';
import { csharp, go, javascript, jvm, php, python, ruby, rust } from '../languages.js';
import { aspNet } from './csharp/aspnet.js';
import { chi } from './go/chi.js';
import { cobra } from './go/cobra.js';
import { echo } from './go/echo.js';
import { fiber } from './go/fiber.js';
import { gin } from './go/gin.js';
import { gorilla } from './go/gorilla.js';
import { mcp as goMcp } from './go/mcp.js';
import { netHttp } from './go/net-http.js';
import { urfave } from './go/urfave.js';
import { commander } from './javascript/commander.js';
import { express } from './javascript/express.js';
import { fastify } from './javascript/fastify.js';
import { hono } from './javascript/hono.js';
import { mcp } from './javascript/mcp.js';
import { nest } from './javascript/nest.js';
import { jaxRs } from './jvm/jax-rs.js';
import { ktor } from './jvm/ktor.js';
import { spring } from './jvm/spring.js';
import { laravel } from './php/laravel.js';
import { slim } from './php/slim.js';
import { symfony } from './php/symfony.js';
import { click } from './python/click.js';
import { django } from './python/django.js';
import { fastapi } from './python/fastapi.js';
import { fastmcp } from './python/fastmcp.js';
import { flask } from './python/flask.js';
import { flaskRest } from './python/flask-rest.js';
import { ninja } from './python/ninja.js';
import { restFramework } from './python/rest-framework.js';
import { typer } from './python/typer.js';
import { rails } from './ruby/rails.js';
import { sinatra } from './ruby/sinatra.js';
import { actixWeb } from './rust/actix-web.js';
import { axum } from './rust/axum.js';

export const ECOSYSTEMS: readonly Ecosystem[] = [
  { ...go, frameworks: [netHttp, chi, gin, echo, gorilla, fiber, cobra, urfave, goMcp] },
  { ...javascript, frameworks: [express, fastify, hono, nest, commander, mcp] },
  { ...python, frameworks: [flask, ...flaskRest, fastapi, django, restFramework, click, typer, fastmcp, ninja] },
  { ...jvm, frameworks: [spring, jaxRs, ktor] },
  { ...rust, frameworks: [axum, actixWeb] },
  { ...csharp, frameworks: [aspNet] },
  { ...php, frameworks: [symfony, laravel, slim] },
  { ...ruby, frameworks: [rails, sinatra] },
];
