package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/secretgate"
)

const (
	maxUnpackedBytes = 1 << 30
	// maxHeldBytes bounds the text and code of a tar archive, which has no index and so is held in memory.
	maxHeldBytes = 128 << 20
)

var gzipSignature = []byte("\x1f\x8b")

// addTar reads a .tgz as the zip archive with the same files, so that one walk serves both.
func (c *collector) addTar(in *input, stream io.Reader) error {
	repacked, err := repack(in.name, stream)
	if _, explained := errors.AsType[*secretgate.InputError](err); err != nil && !explained {
		err = fault(in.name, "is compressed, but is no whole tar archive", "unpack it and name what it holds, or get a fresh copy")
	}
	if err != nil {
		return c.setAside(in, err)
	}
	return c.addArchive(in, bytes.NewReader(repacked), int64(len(repacked)))
}

func repack(name string, stream io.Reader) ([]byte, error) {
	unzipped, err := gzip.NewReader(stream)
	if err != nil {
		return nil, err
	}
	var held bytes.Buffer
	metered := &io.LimitedReader{R: unzipped, N: maxUnpackedBytes}
	from, to := tar.NewReader(metered), zip.NewWriter(&held)
	met := map[string]bool{}
	for {
		header, err := from.Next()
		switch {
		case metered.N == 0:
			return nil, overLimit(name, "unpacks to more than the limit of %d MiB", maxUnpackedBytes>>20)
		case errors.Is(err, io.EOF):
			_, err = io.Copy(io.Discard, metered) // the checksum comes last
			err = errors.Join(err, to.Close())
			return held.Bytes(), err
		case err != nil:
			return nil, err
		case header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader:
			continue
		case len(met) == maxEntries:
			return nil, overLimit(name, "is past the limit of %d entries in an archive", maxEntries)
		case int64(held.Len())+heldSize(header) > maxHeldBytes:
			return nil, overLimit(name, "holds more than the limit of %d MiB of text and code", maxHeldBytes>>20)
		case met[path.Clean("/"+header.Name)]:
			return nil, fault(name, "holds two files of one name", "unpack it and name the folder")
		}
		met[path.Clean("/"+header.Name)] = true
		if err := copyEntry(to, header, from); err != nil {
			return nil, err
		}
	}
}

func copyEntry(to *zip.Writer, header *tar.Header, content io.Reader) error {
	entry := &zip.FileHeader{Name: header.Name}
	entry.SetMode(header.FileInfo().Mode())
	if header.Typeflag == tar.TypeLink { // it has no content of its own
		entry.SetMode(fs.ModeSymlink)
	}
	file, err := to.CreateHeader(entry)
	if err == nil {
		_, err = io.CopyN(file, content, heldSize(header))
	}
	return err
}

// heldSize is 0 for an entry that no walk would open.
func heldSize(header *tar.Header) int64 {
	folders, file := path.Split(strings.ToLower(strings.ReplaceAll(header.Name, `\`, "/")))
	isDependency := slices.ContainsFunc(strings.Split(folders, "/"), func(folder string) bool { return among(dependencyFolders, folder) })
	isWanted := kindOf(file) != "" || plainFolder.judge(file, true) == selected
	if isDependency || !isWanted || !header.FileInfo().Mode().IsRegular() {
		return 0
	}
	return min(header.Size, maxHeldBytes+1)
}
