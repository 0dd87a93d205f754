package source

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
)

// maxIndexBytes bounds an archive's table of contents, which is held in memory.
const maxIndexBytes = 16 << 20

const encryptedFlag = 1

var (
	zipSignature   = []byte("PK\x03\x04")
	errIndexTooBig = errors.New("index too large")
)

// addArchive reads the review material in a zip archive. Nothing is unpacked to disk.
func (c *collector) addArchive(in *input, file io.ReaderAt, size int64) error {
	archive, err := openArchive(in.name, file, size)
	if err != nil {
		return c.setAside(in, err)
	}
	t := tree{files: archive, key: in.key, above: in.above, path: in.Path, archive: in.name}
	if entries, _ := fs.ReadDir(archive, "."); len(entries) == 1 && entries[0].IsDir() { // the walk reports an error
		t.top = entries[0].Name() + "/"
	}
	root := "."
	if isBundle(path.Ext(strings.ToLower(in.name))) {
		root, t.here = bundleRoot(archive), checkoutRoot
	}
	before := c.taken
	if err := c.walk(t, root); err != nil || c.taken > before {
		return err
	}
	if !in.Named {
		c.passed.add(in.name, otherType)
		return nil
	}
	if _, err := fs.Stat(archive, "[Content_Types].xml"); err == nil {
		return fault(in.name, "is an office document", "save it as CSV or as plain text, in UTF-8")
	}
	return fault(in.name, "the archive holds no manifest, tool list or README", "unpack it and name the files one by one")
}

// bundleRoot allows for a bundle that was zipped together with its folder.
func bundleRoot(archive fs.FS) string {
	for _, pattern := range []string{"manifest.json", "*/manifest.json"} {
		if found, _ := fs.Glob(archive, pattern); len(found) == 1 { // the patterns are valid
			return path.Dir(found[0])
		}
	}
	return "."
}

func openArchive(name string, file io.ReaderAt, size int64) (*zip.Reader, error) {
	metered := &meteredReader{ReaderAt: file, left: maxIndexBytes}
	archive, err := zip.NewReader(metered, size)
	switch {
	case errors.Is(err, errIndexTooBig):
		return nil, overLimit(name, "has a table of contents past the limit of %d MiB", maxIndexBytes>>20)
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // its file system cleans such paths
		return nil, fault(name, "is a damaged or incomplete zip archive", "get a fresh copy")
	}
	metered.left = math.MaxInt64
	for _, f := range archive.File {
		if f.Flags&encryptedFlag != 0 {
			return nil, fault(name, "is an encrypted zip archive", "unpack it with its password and name the folder")
		}
		f.Name = strings.ReplaceAll(f.Name, `\`, "/") // as some Windows tools write them
	}
	// The walk never gets this deep, and indexing a very deep path is quadratic.
	archive.File = slices.DeleteFunc(archive.File, func(f *zip.File) bool { return strings.Count(f.Name, "/") > maxCodeDepth+1 })
	if hasTooManyEntries(archive) {
		return nil, overLimit(name, "is past the limit of %d entries in an archive", maxEntries)
	}
	return archive, nil
}

// hasTooManyEntries counts the folders that the paths imply too, since each is indexed.
func hasTooManyEntries(archive *zip.Reader) bool {
	entries := map[string]bool{}
	for _, f := range archive.File {
		for name := path.Clean(f.Name); !entries[name]; name = path.Dir(name) {
			entries[name] = true
		}
		if len(entries) > maxEntries {
			return true
		}
	}
	return false
}

type meteredReader struct {
	io.ReaderAt
	left int64
}

func (m *meteredReader) ReadAt(p []byte, offset int64) (int, error) {
	if m.left -= int64(len(p)); m.left < 0 {
		return 0, errIndexTooBig
	}
	return m.ReaderAt.ReadAt(p, offset)
}
