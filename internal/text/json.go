package text

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"
)

// JSON returns value as indented JSON that is as inert on a terminal as it is exact for a program.
func JSON(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return nil, fmt.Errorf("encoding JSON: %w", err)
	}
	return escapeHidden(out.Bytes()), nil
}

// escapeHidden writes as \u escapes the characters that JSON allows raw but that
// would act or hide on a terminal. A JSON reader still gets every one of them.
func escapeHidden(encoded []byte) (out []byte) {
	for {
		at := bytes.IndexFunc(encoded, isHidden)
		if at < 0 {
			return append(out, encoded...)
		}
		r, size := utf8.DecodeRune(encoded[at:])
		out, encoded = append(out, encoded[:at]...), encoded[at+size:]
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
}
