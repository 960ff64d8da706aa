// Prints each function and method under a folder, with the edit that makes it panic on entry, as JSON.
package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"log"
	"os"
	"strings"
	"unicode/utf16"
)

const breakStatement = ` panic("broken " + "on entry");`

// Offsets count UTF-16 units.
type function struct {
	File  string `json:"file"`
	Line  int    `json:"line"`
	Name  string `json:"name"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

func functionsIn(path string, text []byte) ([]function, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, text, 0)
	if err != nil {
		return nil, err
	}
	var found []function
	for _, declaration := range file.Decls {
		declared, ok := declaration.(*ast.FuncDecl)
		if !ok || declared.Body == nil {
			continue
		}
		name := declared.Name.Name
		if declared.Recv != nil {
			name = strings.TrimPrefix(types.ExprString(declared.Recv.List[0].Type), "*") + "." + name
		}
		before := text[:positions.Position(declared.Body.Lbrace).Offset+1]
		offset := len(utf16.Encode([]rune(string(before))))
		found = append(found, function{path, positions.Position(declared.Pos()).Line, name, offset, offset, breakStatement})
	}
	return found, nil
}

func main() {
	root := os.DirFS(os.Args[1])
	var all []function
	err := fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(root, path)
		if err != nil {
			return err
		}
		found, err := functionsIn(path, text)
		all = append(all, found...)
		return err
	})
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(all)
	}
	if err != nil {
		log.Fatal(err)
	}
}
