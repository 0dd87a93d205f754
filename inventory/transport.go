package inventory

import "strings"

// ParseTransport reads a transport in its usual spellings, such as "streamable-http" or "HTTP+SSE".
func ParseTransport(written string) (Transport, bool) {
	switch strings.TrimSuffix(foldName(written), "transport") {
	case "stdio", "local", "standardio", "stdinstdout":
		return Stdio, true
	case "http", "https", "streamablehttp", "streamablehttps", "streamable", "httpstream", "httpstreaming", "httpstreamable", "remote":
		return HTTP, true
	case "sse", "httpsse", "httpwithsse", "serversentevents":
		return SSE, true
	}
	return "", false
}

// foldName drops case and ASCII punctuation, so that get-note, get_note and getNote are one name.
func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case 'A' <= r && r <= 'Z':
			return r + 'a' - 'A'
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9', r > 0x7f:
			return r
		}
		return -1
	}, name)
}
