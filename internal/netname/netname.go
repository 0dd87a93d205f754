// Package netname reads hosts and listen addresses as documents and code write them.
package netname

import (
	"net/netip"
	"slices"
	"strings"
)

// Host is the host of an address, which may hold placeholders that [net/url] would refuse.
func Host(address string) string {
	if _, rest, found := strings.Cut(address, "://"); found {
		address = rest
	}
	if end := strings.IndexAny(address, "/?#"); end >= 0 {
		address = address[:end]
	}
	address = address[strings.LastIndex(address, "@")+1:]
	if end := strings.Index(address, "]"); strings.HasPrefix(address, "[") && end > 0 {
		return address[1:end]
	}
	host, _, _ := strings.Cut(address, ":")
	return strings.ToLower(host)
}

// IsLoopback is true of a host that is this machine.
func IsLoopback(host string) bool {
	ip, _ := netip.ParseAddr(host) // a name gives the zero address
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || ip.IsLoopback()
}

// IsWildcard is true of a listen address that means every interface.
func IsWildcard(address string) bool {
	return address == "*" || slices.Contains([]string{"0.0.0.0", "::", ""}, Host(address)) && !strings.HasSuffix(address, "::1")
}

// IsDomain tells a host from a file name or a dotted identifier by its last label.
func IsDomain(host string) bool {
	topLevel := []string{"com", "org", "net", "io", "ai", "dev", "app", "co", "cloud", "gov", "edu", "aws", "so", "eu", "uk", "de",
		"fr", "cn", "jp", "ru", "us", "me", "tv", "xyz", "tech", "info", "example", "test", "invalid", "internal"}
	return slices.Contains(topLevel, host[strings.LastIndex(host, ".")+1:]) && !strings.ContainsAny(host, "_[]{}<>`")
}
