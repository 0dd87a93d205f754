package source

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// tree is a folder on disk or the inside of an archive, and where in it a walk is.
type tree struct {
	files   fs.FS
	key     string // its resolved path
	above   string
	path    string
	archive string // the archive's name, which the names of its entries start with
	top     string // the one folder that holds all of an archive, with its slash
	here    place
	depth   int
	// server is the folder of the server's package that the walk is in, where there may be several.
	server string
	// linked are the pages on settings that the README of the checkout links to.
	linked    []string
	inProject bool // no further server is looked for
}

// addFolder walks a folder through an [os.Root], so that no link can lead out of it.
func (c *collector) addFolder(folder string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return c.unopened(folder, err)
	}
	defer root.Close()
	t := tree{files: root.FS(), key: resolved(folder), above: filepath.ToSlash(absolute(folder)), path: folder}
	before := c.taken
	if err := c.walk(t, "."); err != nil || c.taken > before {
		return err
	}
	return fault(c.screen(filepath.ToSlash(folder)), "the folder holds no manifest, tool list or README",
		"put them in it, or name the files one by one: a named file is read whatever it is called")
}

// walk takes what one folder of a tree holds.
func (c *collector) walk(t tree, folder string) error {
	entries, err := fs.ReadDir(t.files, folder)
	name, _ := withhold(path.Join(t.archive, folder))
	searched := &c.entries
	if t.here.isCodeOnly() {
		searched = &c.codeEntries
	}
	switch *searched += len(entries); {
	case t.here.isCodeOnly() && err != nil:
		c.passed.add(name+"/", unopenedCode)
		return nil //nolint:nilerr // it is listed as unread
	case t.here.isCodeOnly() && (*searched > maxEntries || t.depth > maxCodeDepth):
		c.passed.add(name+"/", tooMuchCode)
		return nil
	case err != nil:
		return unreadable(name, err)
	case *searched > maxEntries:
		return overLimit(name, "takes the search past the limit of %d files and folders", maxEntries)
	}
	if t.here == plainFolder && isCheckout(t.files, folder, entries) {
		t.here, t.inProject = checkoutRoot, t.inProject || t.isOneProject(folder)
	}
	if t.here == checkoutRoot {
		t.linked = t.linkedPages(folder)
	}
	hasSource := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == "src" })
	for _, entry := range entries {
		if at := path.Join(folder, entry.Name()); entry.IsDir() {
			err = c.visitFolder(t, at, hasSource)
		} else {
			err = c.visitFile(t, at, entry)
		}
		if err != nil {
			return err
		}
	}
	if t.here == checkoutRoot {
		return c.addPages(t, folder)
	}
	return nil
}

// nameOf screens the name of an entry. Among code, a secret in a name is withheld and stops nothing.
func (c *collector) nameOf(t tree, at string) string {
	if t.here.isCodeOnly() {
		name, _ := withhold(path.Join(t.archive, at))
		return name
	}
	return c.screen(path.Join(t.archive, at))
}

func (c *collector) visitFolder(t tree, at string, besideSource bool) error {
	name := c.nameOf(t, at)
	inside, why := t.here.enter(path.Base(at), besideSource)
	if t.here.isDocs() && why == housekeeping && slices.ContainsFunc(t.linked, func(page string) bool { return strings.HasPrefix(page, at+"/") }) {
		inside, why = linkedChapter, selected
	}
	if why == selected && t.depth >= maxDepth && !inside.isCodeOnly() {
		why = tooDeep
	}
	if why != selected {
		c.passed.add(name+"/", why)
		return nil
	}
	if t.opensPackage(at, inside) {
		t.server, _ = withhold(strings.TrimPrefix(at, t.top))
		if t.inProject = true; inside == codeFolder {
			inside = checkoutRoot
		}
	}
	t.here, t.depth = inside, t.depth+1
	return c.walk(t, at)
}

func (c *collector) visitFile(t tree, at string, entry fs.DirEntry) error {
	name := c.nameOf(t, at)
	why := t.here.judge(entry.Name(), t.archive != "")
	kind, asCode := t.here.judgeCode(at)
	switch oddity := t.judgeType(at, entry); {
	case oddity != selected:
		why = oddity
	case why == selected, why == housekeeping && slices.Contains(t.linked, at):
		c.taken++
		return c.take(t, at, name, false)
	case kind != "" && asCode == selected:
		c.takeCode(t, at, name, kind)
		return nil
	case kind != "":
		why = asCode
	}
	c.passed.add(name, why)
	return nil
}

// judgeType looks before anything is opened, because opening a FIFO blocks.
func (t tree) judgeType(at string, entry fs.DirEntry) reason {
	switch {
	case entry.Type().IsRegular():
		return selected
	case entry.Type() != fs.ModeSymlink || t.archive != "":
		return notAFile
	}
	switch target, err := fs.Stat(t.files, at); {
	case err != nil:
		return strayLink
	case !target.Mode().IsRegular():
		return notAFile
	}
	return selected
}

// keyOf is a file's key in collector.seen.
func (t tree) keyOf(at string) string {
	if t.archive == "" {
		return resolved(filepath.Join(t.path, filepath.FromSlash(at)))
	}
	return path.Join(t.key, at)
}

func (c *collector) take(t tree, at, name string, isFurther bool) error {
	in := &input{File: File{Path: t.path, Package: t.server, IsFurther: isFurther}, name: name, above: t.above, key: t.keyOf(at)}
	if c.isRepeat(in.key, false) {
		return nil
	}
	file, err := t.files.Open(at)
	if err != nil {
		return unreadable(name, err)
	}
	defer file.Close()
	if t.archive != "" {
		return c.add(in, file)
	}
	in.Path = filepath.Join(t.path, filepath.FromSlash(at))
	return c.addStream(in, file)
}
