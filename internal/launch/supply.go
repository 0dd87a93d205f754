package launch

import (
	"net/url"
	"slices"
	"strings"
)

// OtherIndex returns the host of a package registry, unless it is a public one that runners use by default.
func OtherIndex(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return address // a placeholder, or a bare host
	}
	isDefault := func(domain string) bool { return strings.HasSuffix("."+strings.ToLower(parsed.Host), "."+domain) }
	if slices.ContainsFunc([]string{"npmjs.org", "npmjs.com", "pypi.org", "nuget.org", "docker.io", "golang.org"}, isDefault) {
		return ""
	}
	return parsed.Host
}

var indexFlags = []string{"--registry", "--index", "--index-url", "--default-index", "--extra-index-url", "--find-links", "--source", "--add-source"}

// ChoosesIndex is true for a variable that tells a runner where to fetch packages.
func ChoosesIndex(variable string) bool {
	variable = strings.ToUpper(variable)
	isNPM := strings.HasPrefix(variable, "NPM_CONFIG_") && strings.HasSuffix(variable, "REGISTRY")
	return isNPM || slices.Contains([]string{
		"YARN_NPM_REGISTRY_SERVER", "BUN_CONFIG_REGISTRY", "UV_INDEX", "UV_INDEX_URL", "UV_DEFAULT_INDEX", "UV_EXTRA_INDEX_URL",
		"UV_FIND_LINKS", "PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS", "GOPROXY",
	}, variable)
}

// LoadsCode is true for a variable that makes an interpreter or the loader run code beside the server's own.
func LoadsCode(variable, value string) bool {
	hasOption := func(prefixes ...string) bool {
		return slices.ContainsFunc(strings.Fields(value), func(option string) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(option, prefix) })
		})
	}
	switch variable {
	case "NODE_OPTIONS":
		return hasOption("-r", "--require", "--import", "--loader", "--experimental-loader", "--inspect")
	case "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS":
		return hasOption("-javaagent", "-agent")
	case "RUBYOPT", "PERL5OPT":
		return hasOption("-r", "-M", "-I")
	case "LD_PRELOAD", "LD_AUDIT", "LD_LIBRARY_PATH", "DYLD_INSERT_LIBRARIES", "PYTHONPATH", "PYTHONHOME", "NODE_PATH", "BASH_ENV", "DOTNET_STARTUP_HOOKS":
		return value != ""
	}
	return false
}

// ReadRunnerFlags reads the words that a manifest has a runner take, without the runner and the package.
func ReadRunnerFlags(registry Registry, given []string) (l Launch) {
	l.readRunnerFlags(registry, allFlags(Words(given), registry.takesValue))
	return l
}

func (l *Launch) readRunnerFlags(registry Registry, flags []Setting) {
	l.note(flags)
	for _, flag := range flags {
		switch {
		case registry == OCI:
			l.readContainerFlag(flag)
		case flag.is(indexFlags...) && OtherIndex(flag.Value.Text) != "":
			l.Index = flag.Value
		case flag.is("--with", "--with-requirements", "--with-editable"):
			l.Extras = append(l.Extras, flag.Value)
		}
	}
}
