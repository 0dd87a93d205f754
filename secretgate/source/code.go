package source

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/secretgate"
)

// Code is a source, dependency or lock file. It is the publisher's and no paste,
// so a secret in it is replaced and reported, and stops nothing.
type Code struct {
	// Name is the name that citations use.
	Name string
	// InProject leaves out an archive's name and its top folder, which change with each version.
	InProject string
	// SHA256 is the digest of the original.
	SHA256 string
	Kind   CodeKind
	// Package is as in [File].
	Package string
	// Text is the redacted copy, with the original's line numbers. It is empty for [Lockfile] and [Unread].
	Text secretgate.Document
	// Found gives the place and kind of each value that the copy lacks.
	Found []secretgate.Finding
}

// CodeKind is what a [Code] file holds.
type CodeKind string

// The kinds of code.
const (
	JavaScript   CodeKind = "javascript" // and TypeScript
	Python       CodeKind = "python"
	Go           CodeKind = "go"
	Dependencies CodeKind = "dependencies" // go.mod, requirements, and a package manifest that is not among the Files
	Lockfile     CodeKind = "lockfile"
	Unread       CodeKind = "unread" // in another language, built, minified, not text or past a limit
)

// HasText reports whether files of this kind are read, not only fingerprinted.
func (k CodeKind) HasText() bool { return k != Lockfile && k != Unread }

// kindOf goes by a file's name. It is empty for what is no code.
func kindOf(file string) CodeKind {
	file = strings.ToLower(file)
	switch extension := path.Ext(file); {
	case among(lockFiles, file) || extension == ".lock":
		return Lockfile
	case among(" package.json pyproject.toml go.mod ", file) || strings.HasPrefix(file, "requirements") && extension == ".txt":
		return Dependencies
	case strings.Contains(file, ".min.") && among(scriptTypes, extension):
		return Unread
	case among(scriptTypes, extension):
		return JavaScript
	case extension == ".py":
		return Python
	case extension == ".go":
		return Go
	case among(otherCodeTypes, extension) || among(buildFiles, file) || file == "dockerfile":
		return Unread
	}
	return ""
}

// isTest knows the names that test runners look for, and declarations without code.
func isTest(file string) bool {
	file = strings.ToLower(file)
	stem := strings.TrimSuffix(file, path.Ext(file))
	return among(" .test .spec .stories .bench .eval .d ", path.Ext(stem)) || stem == "conftest" || strings.HasSuffix(stem, "_test")
}

// isMinified takes very long lines for a bundler's work, unless they are a small part of the file.
func isMinified(raw []byte) bool {
	const longLine = 2000
	inLongLines := 0
	for line := range bytes.Lines(raw) {
		if len(line) > longLine {
			inLongLines += len(line)
		}
	}
	return inLongLines > 8*longLine && 2*inLongLines > len(raw)
}

// takeCode never fails: a review can do without source, as long as it says so.
func (c *collector) takeCode(t tree, at, name string, kind CodeKind) {
	in := &input{name: name, above: t.above, key: path.Join(t.key, at), code: &Code{Kind: kind, Package: t.server}}
	if c.isRepeat("code "+in.key, false) {
		return
	}
	in.code.InProject, _ = withhold(strings.TrimPrefix(at, t.top))
	if why := c.readCode(t, at, in); why != selected {
		c.passed.add(name, why)
		return
	}
	c.code = append(c.code, in)
	if in.code.Kind.HasText() {
		c.taken++
	}
}

// readCode fingerprints a file, and keeps its bytes if they are to be read.
func (c *collector) readCode(t tree, at string, in *input) reason {
	file, err := t.files.Open(at)
	if err != nil {
		return unopenedCode
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return unopenedCode
	}
	size := int(min(info.Size(), maxFingerprintedBytes+1))
	if c.fingerprinted+size > maxFingerprintedBytes {
		return tooMuchCode
	}
	c.fingerprinted += size
	digest := sha256.New()
	if in.code.Kind.HasText() && size <= maxCodeFileBytes && c.codeBytes+size <= maxCodeBytes {
		in.raw = make([]byte, size)
		_, err = io.ReadFull(io.TeeReader(file, digest), in.raw)
	} else {
		_, err = io.CopyN(digest, file, int64(size))
	}
	if err != nil {
		return unopenedCode
	}
	in.code.SHA256 = hex.EncodeToString(digest.Sum(nil))
	if in.code.Kind.HasText() && (in.raw == nil || isMinified(in.raw)) {
		in.code.Kind, in.raw = Unread, nil
	}
	c.codeBytes += len(in.raw)
	return selected
}

// gateCode redacts the code that was found, and adds the source among the named files, which has been cleared.
func (c *collector) gateCode(files []File) (all []Code) {
	for _, in := range c.code {
		code := *in.code
		if code.Name = in.name; code.Kind.HasText() {
			var err error
			if code.Text, code.Found, err = secretgate.RedactSource(in.name, in.raw); err != nil {
				code.Kind = Unread
			}
			in.raw = nil
		}
		if code.Kind.HasText() {
			c.passed.add(code.Name, NotAnalysed)
		} else {
			c.passed.add(code.Name, fingerprinted)
		}
		all = append(all, code)
	}
	for _, file := range files {
		if kind := kindOf(path.Base(file.Name())); kind == JavaScript || kind == Python || kind == Go {
			all = append(all, Code{Name: file.Name(), InProject: file.Name(), SHA256: file.SHA256(), Kind: kind, Text: file.Document})
		}
	}
	slices.SortFunc(all, func(a, b Code) int { return strings.Compare(a.Name, b.Name) })
	return all
}
