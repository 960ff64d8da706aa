// Says where names are declared, from go/types. It speaks the protocol of askHelper in program.ts, uses the
// standard library alone, and runs none of the code that it reads.
package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"strings"
)

type request struct {
	Root, Go, Goroot, Scratch string
	OS, Arch                  string
	Tags                      []string
}

type place struct {
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Name   string `json:"name"`
}

type fileQuestions struct {
	Path   string
	Places []place
}

type definition struct {
	Path string `json:"path"`
	place
}

type resolution struct {
	Definitions []definition `json:"definitions"`
	IsExternal  bool         `json:"isExternal"`
}

type fileAnswers struct {
	Path        string        `json:"path"`
	Resolutions []*resolution `json:"resolutions"`
}

func must(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

// readMessage returns false at the empty line that ends the input.
func readMessage(input *bufio.Reader, into any) bool {
	line, err := input.ReadBytes('\n')
	must(err)
	if len(bytes.TrimSpace(line)) == 0 {
		return false
	}
	must(json.Unmarshal(line, into))
	return true
}

func main() {
	input := bufio.NewReader(os.Stdin)
	var asked request
	readMessage(input, &asked)
	var folders []string
	questions := map[string]map[string]fileQuestions{}
	for {
		var file fileQuestions
		if !readMessage(input, &file) {
			break
		}
		name := filepath.Join(asked.Root, filepath.FromSlash(file.Path))
		folder := filepath.Dir(name)
		if questions[folder] == nil {
			questions[folder] = map[string]fileQuestions{}
			folders = append(folders, folder)
		}
		questions[folder][name] = file
	}
	// Stdin closes only when Sextant has gone.
	go func() {
		io.Copy(io.Discard, input)
		os.Exit(1)
	}()

	packages := newLoader(asked)
	output := json.NewEncoder(os.Stdout)
	for _, folder := range folders {
		packages.checkFolder(folder, questions[folder], func(file *ast.File, asked fileQuestions, info *types.Info) {
			must(output.Encode(packages.answer(file, asked, info)))
		})
	}
}

func (l *loader) answer(file *ast.File, asked fileQuestions, info *types.Info) fileAnswers {
	uses := map[place]types.Object{}
	ast.Inspect(file, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && info.Uses[name] != nil {
			_, at := l.placeOf(name.Pos(), name.Name)
			uses[at] = info.Uses[name]
		}
		return true
	})
	resolutions := make([]*resolution, len(asked.Places))
	for index, at := range asked.Places {
		resolutions[index] = l.resolve(uses[at])
	}
	return fileAnswers{asked.Path, resolutions}
}

func (l *loader) resolve(object types.Object) *resolution {
	if _, isPackage := object.(*types.PkgName); object == nil || isPackage {
		return nil
	}
	external := &resolution{Definitions: []definition{}, IsExternal: true}
	if !object.Pos().IsValid() {
		return external
	}
	file, at := l.placeOf(object.Pos(), object.Name())
	if !isWithin(l.Root, file) {
		return external
	}
	path, _ := filepath.Rel(l.Root, file)
	return &resolution{Definitions: []definition{{filepath.ToSlash(path), at}}}
}

func isWithin(folder, file string) bool {
	separator := string(filepath.Separator)
	return strings.HasPrefix(file+separator, strings.TrimSuffix(folder, separator)+separator)
}
