package secretgate

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mcpvet/mcpvet/secretgate/internal/decode"
	"github.com/mcpvet/mcpvet/secretgate/internal/rules"
)

// Clear decodes a file and checks its name and text.
// The error is a [*BlockedError] or an [*InputError].
func Clear(name string, raw []byte) (Document, error) {
	text, err := open(name, raw)
	// A secret outranks a wrong encoding, because it may need rotating.
	legible := strings.ReplaceAll(text, "\x00", "")
	if spans := scan(legible); len(spans) > 0 {
		return Document{}, &BlockedError{findings(name, legible, spans)}
	}
	if err != nil {
		return Document{}, err
	}
	return newDocument(name, text, raw), nil
}

// ClearRecord is [Clear] for a saved review. One that an earlier release wrote can hold
// an unlabelled value of a launch entry; it opens all the same, without that value.
func ClearRecord(name string, raw []byte) (Document, error) {
	doc, err := Clear(name, raw)
	blocked, isBlocked := errors.AsType[*BlockedError](err)
	if !isBlocked || slices.ContainsFunc(blocked.Findings, func(f Finding) bool { return f.Kind != rules.KindLaunch }) {
		return doc, err
	}
	if doc, _, err = Redact(name, raw); err != nil {
		return Document{}, err
	}
	return newDocument(name, doc.text, raw), nil
}

// ClearText checks text that a person typed, in which a random value needs no label
// to be a secret. origin names the flag or field. The error is a [*BlockedError] or an [*InputError].
func ClearText(origin, typed string) (Text, error) {
	return clearText(origin, typed, scanTyped(typed))
}

// ClearVerbatim is [ClearText] for what is random by nature, such as a version, a file's
// name or another tool's output. A value needs a label or a known form, as in a file.
func ClearVerbatim(origin, text string) (Text, error) {
	return clearText(origin, text, scan(text))
}

func clearText(origin, typed string, spans []rules.Span) (Text, error) {
	if len(spans) > 0 {
		found := findings(origin, typed, spans)
		if !strings.Contains(typed, "\n") {
			found = []Finding{{File: origin, Kind: found[0].Kind}}
		}
		return Text{}, &BlockedError{found}
	}
	if err := checkText(origin, typed); err != nil {
		return Text{}, err
	}
	return Text{text: typed}, nil
}

// ClearArgs checks a command line, without the program's name. Call it before
// anything can echo an argument. The error is a [*BlockedError].
func ClearArgs(args []string) error {
	var found []Finding
	for i, arg := range args {
		spans := scan(arg)
		if len(spans) == 0 && i > 0 && strings.HasPrefix(args[i-1], "-") && len(scan(args[i-1])) == 0 {
			spans = scan(fmt.Sprintf("%q, %q", args[i-1], arg))
		}
		if len(spans) > 0 {
			found = append(found, Finding{File: fmt.Sprintf("argument %d", i+1), Kind: spans[0].Kind})
		}
	}
	if len(found) > 0 {
		return &BlockedError{found}
	}
	return nil
}

// open checks a file's name, which every message repeats, and decodes the file.
// It gives the text also when [checkText] refuses it.
func open(name string, raw []byte) (string, error) {
	// Once more without its extension, which would pass for part of a value.
	if spans := scan(name + "\n\n" + strings.TrimSuffix(name, path.Ext(name))); len(spans) > 0 {
		return "", &BlockedError{[]Finding{{File: "file name", Kind: spans[0].Kind}}}
	}
	if bytes.HasPrefix(raw, []byte("%PDF-")) {
		return "", &InputError{File: name, Cause: "is a PDF, which mcpvet does not read", Hint: "copy its text into a plain text file, or ask for the original"}
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return "", &InputError{File: name, Cause: "cannot be decoded as text", Hint: "save it as UTF-8"}
	}
	text := string(decoded)
	if isArchive(text) {
		return text, &InputError{File: name, Cause: "is an archive, but neither a zip nor a .tgz", Hint: "unpack it and name the folder"}
	}
	return text, checkText(name, text)
}

// isArchive knows tar, bzip2, xz, zstd, 7z and rar.
func isArchive(text string) bool {
	for signature, at := range map[string]int{"\x00ustar": 256, "1AY&SY": 4, "\xfd7zXZ": 0, "(\xb5/\xfd": 0, "7z\xbc\xaf": 0, "Rar!\x1a": 0} {
		if strings.HasPrefix(text[min(at, len(text)):], signature) {
			return true
		}
	}
	return false
}

// checkText refuses what the rules would be blind in.
func checkText(name, text string) error {
	if strings.Contains(text, "\x00") {
		return &InputError{
			File:  name,
			Cause: "holds NUL bytes, so it is binary, or UTF-16 without a byte-order mark",
			Hint:  "save it as UTF-8 text",
		}
	}
	if utf8.ValidString(text) {
		return nil
	}
	line := 1 + slices.IndexFunc(strings.Split(text, "\n"), func(line string) bool { return !utf8.ValidString(line) })
	return &InputError{File: name, Line: line, Cause: "is not valid UTF-8", Hint: `save it as UTF-8 text (in a spreadsheet, "CSV UTF-8")`}
}

func newDocument(name, text string, raw []byte) Document {
	sum := sha256.Sum256(raw)
	return Document{name: name, text: text, sha256: hex.EncodeToString(sum[:])}
}

// inLayers yields what search finds in text and in everything that it decodes to:
// its place in text itself, and its value once decoded.
func inLayers(text string, search func(*decode.Layer) iter.Seq[rules.Span]) iter.Seq2[rules.Span, string] {
	return func(yield func(rules.Span, string) bool) {
		for layer := range decode.Layers(text) {
			for span := range search(layer) {
				value := layer.Text[span.Start:span.End]
				span.Start, span.End = layer.Origin(span.Start, span.End)
				if span = rules.WithinString(text, span); span.Start < span.End && !yield(span, value) {
					return
				}
			}
		}
	}
}

func byRules(layer *decode.Layer) iter.Seq[rules.Span] {
	return rules.Scan(layer.Text, layer.Changed(rules.Reach))
}

// mostSought ends the search in a text that is blocked many times over.
const mostSought = 200

// scan finds enough of the secrets in text to block it, in order and apart.
func scan(text string) []rules.Span {
	var spans []rules.Span
	for span := range inLayers(text, byRules) {
		if spans = append(spans, span); len(spans) == mostSought {
			break
		}
	}
	return merged(spans)
}

// scanTyped adds the values without a label.
func scanTyped(text string) []rules.Span {
	return merged(slices.AppendSeq(scan(text), rules.Typed(text)))
}

func merged(spans []rules.Span) []rules.Span {
	slices.SortStableFunc(spans, func(a, b rules.Span) int { return cmp.Compare(a.Start, b.Start) })
	var apart []rules.Span
	for _, span := range spans {
		if last := len(apart) - 1; last >= 0 && span.Start < apart[last].End {
			apart[last].End = max(apart[last].End, span.End)
			if apart[last].Kind == rules.KindLaunch { // any other kind says more
				apart[last].Kind = span.Kind
			}
		} else {
			apart = append(apart, span)
		}
	}
	return apart
}

// findings turns spans into lines, with each kind once on a line.
func findings(name, text string, spans []rules.Span) []Finding {
	var found []Finding
	line, counted := 1, 0
	for _, span := range spans {
		line += strings.Count(text[counted:span.Start], "\n")
		counted = span.Start
		found = append(found, Finding{File: name, Line: line, Kind: span.Kind})
	}
	return slices.Compact(found)
}
