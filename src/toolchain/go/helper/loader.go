package main

import (
	"bytes"
	"errors"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// loader parses and checks packages from source. Errors are passed over: a name that one hides gets no answer.
type loader struct {
	request
	context build.Context
	files   *token.FileSet
	// The text of the files in which a byte is not always one column.
	wideTexts map[string][]byte
	// By folder, without function bodies. A package that is being checked, or cannot be, is nil.
	imported map[string]*types.Package
	modules  map[string]*module
}

func newLoader(asked request) *loader {
	context := build.Default
	context.GOROOT, context.GOOS, context.GOARCH = asked.Goroot, asked.OS, asked.Arch
	context.BuildTags, context.CgoEnabled = asked.Tags, false
	return &loader{
		request:   asked,
		context:   context,
		files:     token.NewFileSet(),
		wideTexts: map[string][]byte{},
		imported:  map[string]*types.Package{},
		modules:   map[string]*module{},
	}
}

// parseFolder gives the files that the platform builds, by package. A folder may hold several.
func (l *loader) parseFolder(folder string, withTests bool) (names []string, packages map[string][]*ast.File) {
	packages = map[string][]*ast.File{}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasSuffix(name, ".go") || !withTests && strings.HasSuffix(name, "_test.go") {
			continue
		}
		if matches, _ := l.context.MatchFile(folder, name); !matches {
			continue
		}
		file := l.parse(filepath.Join(folder, name))
		if file == nil {
			continue
		}
		if packages[file.Name.Name] == nil {
			names = append(names, file.Name.Name)
		}
		packages[file.Name.Name] = append(packages[file.Name.Name], file)
	}
	return names, packages
}

// parse returns nil for a file that cannot be read, has no package clause, or needs cgo.
func (l *loader) parse(path string) *ast.File {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	if utf8.RuneCount(text) != len(text) {
		l.wideTexts[path] = text
	}
	file, _ := parser.ParseFile(l.files, path, text, parser.SkipObjectResolution|parser.AllErrors)
	if file == nil || file.Name == nil || file.Name.Name == "" {
		return nil
	}
	for _, each := range file.Imports {
		if each.Path.Value == `"C"` {
			return nil
		}
	}
	return file
}

// placeOf disregards //line directives, and counts columns in UTF-16 units.
func (l *loader) placeOf(pos token.Pos, name string) (string, place) {
	at := l.files.PositionFor(pos, false)
	column := at.Column
	if text := l.wideTexts[at.Filename]; text != nil && at.Offset <= len(text) {
		column = len(utf16.Encode(bytes.Runes(text[at.Offset-at.Column+1:at.Offset]))) + 1
	}
	return at.Filename, place{at.Line, column, name}
}

func (l *loader) check(folder string, files []*ast.File, imports importer, info *types.Info) *types.Package {
	config := types.Config{
		Importer:         imports,
		IgnoreFuncBodies: info == nil,
		Sizes:            types.SizesFor("gc", l.Arch),
		Error:            func(error) {},
	}
	checked, _ := config.Check(folder, l.files, files, info)
	return checked
}

// checkFolder checks the packages of a folder with their tests, and visits the files that were asked about.
func (l *loader) checkFolder(folder string, asked map[string]fileQuestions, visit func(*ast.File, fileQuestions, *types.Info)) {
	if !l.buildsAny(asked) {
		return
	}
	names, packages := l.parseFolder(folder, true)
	checked := map[string]*types.Package{}
	// An external test package comes second, and sees its package with the test files.
	for _, isTest := range []bool{false, true} {
		for _, name := range names {
			if strings.HasSuffix(name, "_test") != isTest {
				continue
			}
			info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
			imports := importer{l, l.moduleOf(folder), folder, checked[strings.TrimSuffix(name, "_test")]}
			checked[name] = l.check(folder, packages[name], imports, info)
			for _, file := range packages[name] {
				if questions, ok := asked[l.files.PositionFor(file.Package, false).Filename]; ok {
					visit(file, questions, info)
				}
			}
		}
	}
}

func (l *loader) buildsAny(files map[string]fileQuestions) bool {
	for path := range files {
		if matches, _ := l.context.MatchFile(filepath.Split(path)); matches {
			return true
		}
	}
	return false
}

type importer struct {
	*loader
	// The module whose requirements decide what an import path means.
	main      *module
	from      string
	underTest *types.Package
}

func (i importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	folder := i.folderOf(path, i.from, i.main)
	if folder == i.from && i.underTest != nil {
		return i.underTest, nil
	}
	if _, isKnown := i.imported[folder]; !isKnown && folder != "" {
		i.imported[folder] = nil
		names, packages := i.parseFolder(folder, false)
		for _, name := range names {
			if name != "main" && name != "documentation" {
				i.imported[folder] = i.check(folder, packages[name], importer{i.loader, i.main, folder, nil}, nil)
				break
			}
		}
	}
	if i.imported[folder] == nil {
		return nil, errors.New("not found")
	}
	return i.imported[folder], nil
}
