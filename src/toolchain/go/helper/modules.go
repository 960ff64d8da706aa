package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

type module struct {
	folder, path string
	// The folders of all that it imports, by import path. Nil until one is needed.
	dependencies map[string]string
}

var moduleLine = regexp.MustCompile(`(?m)^\W*module\s+"?([^\s"]+)`)

// moduleOf returns nil outside any module.
func (l *loader) moduleOf(folder string) *module {
	found, isKnown := l.modules[folder]
	if isKnown {
		return found
	}
	text, _ := os.ReadFile(filepath.Join(folder, "go.mod"))
	if match := moduleLine.FindSubmatch(text); match != nil {
		found = &module{folder: folder, path: string(match[1])}
	} else if parent := filepath.Dir(folder); parent != folder {
		found = l.moduleOf(parent)
	}
	l.modules[folder] = found
	return found
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// folderOf returns "" for a package that is not on this machine. A module's own packages and the standard library
// are found without the go command, so they resolve even when its dependencies have not been downloaded.
func (l *loader) folderOf(path, from string, main *module) string {
	standard := filepath.Join(l.Goroot, "src")
	var candidates []string
	if main != nil && main.path == "std" {
		candidates = append(candidates, filepath.Join(main.folder, path), filepath.Join(main.folder, "vendor", path))
	} else if main != nil && strings.HasPrefix(path+"/", main.path+"/") {
		if own := filepath.Join(main.folder, strings.TrimPrefix(path, main.path)); l.moduleOf(own) == main {
			candidates = append(candidates, own)
		}
	}
	candidates = append(candidates, filepath.Join(standard, path))
	if own := l.moduleOf(from); own != nil && own.path == "std" {
		candidates = append(candidates, filepath.Join(standard, "vendor", path))
	}
	for _, folder := range candidates {
		if isFolder(folder) {
			return folder
		}
	}
	if main == nil {
		return ""
	}
	if main.dependencies == nil {
		main.dependencies = l.listDependencies(main)
	}
	return main.dependencies[path]
}

// listDependencies asks the go command, which knows replacements, workspaces, vendoring and the module cache.
func (l *loader) listDependencies(main *module) map[string]string {
	args := []string{"list", "-e", "-deps", "-test", "-json=ImportPath,Dir", "-tags=" + strings.Join(l.Tags, ",")}
	command := exec.Command(l.Go, append(append(args, l.guardWorkSum(main)...), "./...")...)
	command.Dir = main.folder
	output, _ := command.Output()
	folders := map[string]string{}
	for decoder := json.NewDecoder(bytes.NewReader(output)); ; {
		var listed struct{ ImportPath, Dir string }
		if decoder.Decode(&listed) != nil {
			return folders
		}
		folders[listed.ImportPath] = listed.Dir
	}
}

// guardWorkSum gives the flag that keeps the go command from updating go.work.sum: it never writes an overlaid file.
func (l *loader) guardWorkSum(main *module) []string {
	for folder := main.folder; filepath.Dir(folder) != folder; folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.work")); err != nil {
			continue
		}
		sum, copied := filepath.Join(folder, "go.work.sum"), filepath.Join(l.Scratch, "go.work.sum")
		text, _ := os.ReadFile(sum)
		must(os.WriteFile(copied, text, 0o600))
		overlay, _ := json.Marshal(map[string]any{"Replace": map[string]string{sum: copied}})
		file := filepath.Join(l.Scratch, "overlay.json")
		must(os.WriteFile(file, overlay, 0o600))
		return []string{"-overlay=" + file}
	}
	return nil
}
