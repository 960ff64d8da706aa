import { expect, test } from 'vitest';
import { listed } from './listing.js';

const MODULE = '-- go.mod --\nmodule example.com/app\n';

test('net/http, chi and gorilla/mux', async () => {
  expect(
    await listed(`${MODULE}
-- main.go --
package main
import (
	"net/http"
	"example.com/app/api"
)
func main() {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /items/{id}", item)
	mux.Handle("/secret", requireAuth(http.HandlerFunc(item)))
	mux.Handle("/api/", http.StripPrefix("/api", api.New().Router))
	http.HandleFunc("/default", func(w http.ResponseWriter, r *http.Request) {})
	http.Get("/decoy")
	bus.Handle("/decoy", item)
}
func item(w http.ResponseWriter, r *http.Request) {}
func requireAuth(next http.Handler) http.Handler { return next }
-- api/server.go --
package api
import "github.com/go-chi/chi/v5"
type Server struct{ Router *chi.Mux }
func New() *Server {
	s := &Server{Router: chi.NewRouter()}
	s.routes()
	return s
}
func (s *Server) users(r chi.Router) {
	r.With(adminOnly).Delete("/{id}", s.remove)
}
-- api/routes.go --
package api
const base = "/users"
func (s *Server) routes() {
	s.Router.Use(logger)
	s.Router.Route(base, s.users)
	s.Router.Get("/ping", s.ping())
}
func (s *Server) remove() {}
func (s *Server) ping() func() { return func() {} }
-- old/old.go --
package old
import (
	"net/http"
	"github.com/gorilla/mux"
)
type route struct {
	method, path string
	handler http.HandlerFunc
}
var table = []route{{http.MethodPut, "/t", put}}
func Routes() *mux.Router {
	r := mux.NewRouter()
	s := r.PathPrefix("/g").Subrouter()
	s.HandleFunc("/x", put).Methods("POST")
	s.Use(jwtMiddleware)
	for _, each := range table {
		r.Methods(each.method).Path(each.path).Handler(each.handler)
	}
	return r
}
func put() {}
`),
  ).toEqual([
    'ANY /default -> inline',
    'ANY /secret -> item [requireAuth]',
    'DELETE /api/users/{id} -> Server.remove [adminOnly]',
    'GET /api/ping -> Server.ping',
    'GET /items/{id} -> item',
    'POST /g/x -> put [jwtMiddleware]',
    'PUT /t -> put',
  ]);
});

test('gin, echo and fiber', async () => {
  expect(
    await listed(`${MODULE}
-- g/g.go --
package g
import "github.com/gin-gonic/gin"
func users(group *gin.RouterGroup) { group.GET("/:id", show) }
func Unseen(group *gin.RouterGroup) { group.GET("/unseen", show) }
func Setup() {
	r := gin.Default()
	r.POST("/login", show)
	r.GET("/page", page(trim))
	r.Use(AuthRequired())
	users(r.Group("/users"))
	client.GET("/decoy", show)
}
func show(c *gin.Context) {}
func page(convert func(string) string) gin.HandlerFunc { return func(c *gin.Context) {} }
func trim(text string) string { return text }
-- e/e.go --
package e
import "github.com/labstack/echo/v4"
func Setup() {
	e := echo.New()
	e.Group("/e", middleware.BasicAuth(check)).PUT("/x", save, middleware.Gzip())
	client.PUT("/decoy", save)
}
func save() {}
-- f/f.go --
package f
import "github.com/gofiber/fiber/v2"
func Setup() {
	app := fiber.New()
	app.Use("/f/private", keyauth.New())
	f := app.Group("/f")
	f.Get("/private/x", func(c *fiber.Ctx) error { return c.Get("/decoy", "") })
	f.Get("/public", func(c *fiber.Ctx) error { return nil })
}
`),
  ).toEqual([
    'GET /f/private/x -> inline [keyauth.New()]',
    'GET /f/public -> inline',
    'GET /page -> page',
    'GET /users/:id -> show [AuthRequired()]',
    'GET {?}/unseen -> show',
    'POST /login -> show',
    'PUT /e/x -> save [middleware.BasicAuth(check)]',
  ]);
});

test('cobra, urfave/cli and the MCP SDKs', async () => {
  expect(
    await listed(`${MODULE}
-- cmd/root.go --
package cmd
import "github.com/spf13/cobra"
var root = &cobra.Command{Use: "app"}
var decoy = &Command{Use: "decoy", Run: serve}
-- cmd/serve.go --
package cmd
import "github.com/spf13/cobra"
func init() { root.AddCommand(newServe()) }
func newServe() *cobra.Command {
	c := &cobra.Command{Use: "serve [port]"}
	c.RunE = serve
	return c
}
func serve() {}
-- u/u.go --
package u
import "github.com/urfave/cli/v2"
func Run() {
	app := cli.NewApp()
	app.Name = "u"
	app.Commands = []*cli.Command{{Name: "db", Subcommands: []*cli.Command{{Name: "drop", Action: drop}}}}
}
func drop() {}
-- m/m.go --
package m
import (
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)
func Run() {
	sdk.AddTool(sdk.NewServer(nil, nil), &sdk.Tool{Name: "greet"}, greet)
	tool := mcp.NewTool("sum")
	server.NewMCPServer("s", "1").AddTool(tool, greet)
	box.AddTool(mcp.NewTool("decoy"), greet)
}
func greet() {}
`),
  ).toEqual(['cli app serve -> serve', 'cli u db drop -> drop', 'mcp greet -> greet', 'mcp sum -> greet']);
});

test('an example that nothing mounts has no route, where other code has one under an unknown prefix', async () => {
  const plugin = (path: string) => `package plugin
import "github.com/gin-gonic/gin"
func Register(group *gin.RouterGroup) { group.GET("${path}", func(c *gin.Context) {}) }
`;
  const routes = await listed(`${MODULE}-- example/a.go --\n${plugin('/shown')}-- plugin/a.go --\n${plugin('/real')}`);
  expect(routes).toEqual([expect.stringContaining('{?}/real')]);
});
