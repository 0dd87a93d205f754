package deployment

import (
	"net/netip"
	"strings"

	"github.com/mcpvet/mcpvet/internal/netname"
	"github.com/mcpvet/mcpvet/internal/words"
)

// isOtherHost is true of an address that names a machine, and neither this one nor a placeholder.
func isOtherHost(address string) bool {
	return !netname.IsWildcard(address) && !netname.IsLoopback(netname.Host(address)) && address != "::1" && !strings.ContainsAny(netname.Host(address), "{<$")
}

// isPublic is true of a host that is neither this machine nor a placeholder for the team's own.
func isPublic(host string) bool {
	last := host[strings.LastIndex(host, ".")+1:]
	isSketch := len(last) == 1 && last >= "a" // such as a.b.c.d
	isThisMachine := netname.IsLoopback(host) || netname.IsWildcard(host) || host == "host.docker.internal"
	return strings.Contains(host, ".") && !isSketch && !isThisMachine && !strings.HasPrefix(host, "your")
}

// isInHouse is true of an address that only a team's own network would have.
func isInHouse(address string) bool {
	host := netname.Host(address)
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsPrivate() || words.HasAny(host+".", ".corp.", ".internal.", ".intranet.", ".lan.", ".local.", ".svc.")
}
