package launch

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func TestArtefactAndPin(t *testing.T) {
	digest, commit := "sha256:"+strings.Repeat("ab", 32), strings.Repeat("c0", 20)
	for _, c := range []struct {
		command, purl string
		pin           Pin
	}{
		{"npx -y @acme/ledger", "pkg:npm/%40acme/ledger", Floating},
		{"npx @acme/ledger@1.2.3 --flag", "pkg:npm/%40acme/ledger@1.2.3", Pinned},
		{"npx ledger@latest", "pkg:npm/ledger", Floating},
		{"npx ledger@^1.2.3", "pkg:npm/ledger", Floating},
		{"npx ledger@1.2", "pkg:npm/ledger", Floating},
		{"npx --package=ledger@1.2.3 serve", "pkg:npm/ledger@1.2.3", Pinned},
		{"cmd /c npx.cmd -y ledger@1.2.3", "pkg:npm/ledger@1.2.3", Pinned},
		{"env A=1 pnpm dlx ledger", "pkg:npm/ledger", Floating},
		{"uvx --python 3.12 ledger@1.2", "pkg:pypi/ledger@1.2", Pinned},
		{"uv tool run --from ledger[all]==1.2.3 serve", "pkg:pypi/ledger@1.2.3", Pinned},
		{"uvx ledger>=1.2", "pkg:pypi/ledger", Floating},
		{"uvx --from git+https://git.example/a/b@" + commit + " serve", "", Pinned},
		{"uvx --from git+https://git.example/a/b@main serve", "", Floating},
		{"docker run -i --rm -e KEY acme/ledger", "pkg:docker/acme/ledger", Floating},
		{"docker run -it acme/ledger:1.2.3", "pkg:docker/acme/ledger@1.2.3", Tagged},
		{"docker run hub.example/acme/ledger:1@" + digest, "pkg:docker/acme/ledger@" + digest + "?repository_url=hub.example", Pinned},
		{"npx ledger@1.X.0", "pkg:npm/ledger", Floating},
		{"uvx ledger==1.2.*", "pkg:pypi/ledger", Floating},
		{"uvx ledger>=1,==1.2.3", "pkg:pypi/ledger", Floating},
		{"go run git.example/ledger@v1.2", "pkg:golang/git.example/ledger", Floating},
		{"npx @acme/ledger@npm:@else/books@1.2.3", "pkg:npm/%40else/books@1.2.3", Pinned},
		{"npx ledger@github:else/books#" + commit, "", Pinned},
		{"npx else/books#v1.2.3", "", Tagged},
		{"npx git@git.example:else/books.git#semver:^1.2.3", "", Floating},
		{"uvx --from ledger@git+ssh://git@git.example/a/b@" + commit + "#subdirectory=c serve", "", Pinned},
		{"uvx --from git+https://git.example/a/b@release/1.2.3 serve", "", Floating},
		{"npx tsx /srv/ledger.ts", "", Floating},
		{"uv run ledger", "", Floating},
		{"go run main.go", "", Floating},
		{"go run git.example/ledger@v1.2.3", "pkg:golang/git.example/ledger@v1.2.3", Pinned},
		{"deno run -A npm:ledger@1.2.3", "pkg:npm/ledger@1.2.3", Pinned},
		{"vault run --profile books -- npx ledger@1.2.3", "pkg:npm/ledger@1.2.3", Pinned},
	} {
		a := Read(strings.Fields(c.command)).Artefact
		if a.PackageURL() != c.purl || a.Pin() != c.pin {
			t.Errorf("%s: got %q and pin %d", c.command, a.PackageURL(), a.Pin())
		}
	}
}

func TestTheServerIsFoundInAScript(t *testing.T) {
	for _, script := range []string{`cd /srv && KEY=$(cat k) exec npx "ledger@1.2.3"`, `npx ledger@1.2.3 --key <key>`, `npx ledger@1.2.3 | tee log`} {
		if l := Read([]string{"sh", "-c", script}); l.Artefact.String() != "ledger@1.2.3" || l.Script.Text != script {
			t.Errorf("%s: got %+v", script, l)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("sudo\ndocker\nrun\n-v\nC:\\a:/b\nimage@x")
	f.Add("bash\n-c\nnpx --package= a | $(b)")
	f.Fuzz(func(t *testing.T, command string) {
		words := strings.Split(command, "\n")
		l := Read(words)
		for _, s := range append(l.Settings, Setting{Name: l.Target, Value: l.Script}) {
			for _, w := range []Word{s.Name, s.Value} {
				if !strings.HasPrefix(words[w.Of][w.At:], w.Text) {
					t.Errorf("%+v is misplaced", w)
				}
			}
		}
		l.Artefact.PackageURL()
	})
}

// summary is all that a launch says, without the places.
func summary(l Launch) string {
	return regexp.MustCompile(` \d+ \d+}`).ReplaceAllString(fmt.Sprint(l.Artefact, l.Arguments, l.Settings, l.Transport, l.Remote, l.Privileges, l.Volumes, l.Ports, l.NoNetwork, l.Interactive), "}")
}

func TestAWrapperChangesNothing(t *testing.T) {
	for _, command := range []string{
		"docker run -i --rm -e LEDGER_KEY --privileged -v /srv:/data -p 80:80 --network none acme/ledger:1.2 --transport sse",
		"LEDGER_KEY=x npx -y ledger --read-only /srv",
		"npx mcp-remote https://ledger.example/mcp --header X-Book:main",
	} {
		words := strings.Fields(command)
		for _, wrapped := range [][]string{
			{"sh", "-c", command}, {"/bin/bash", "-lc", "cd /srv && " + command}, {"cmd", "/c", command},
			append([]string{"env"}, words...), {"sh", "-c", `exec sh -c "` + command + `"`},
		} {
			if got, want := summary(Read(wrapped)), summary(Read(words)); got != want {
				t.Errorf("%q gives\n%s, want\n%s", wrapped, got, want)
			}
		}
	}
}

func TestSettings(t *testing.T) {
	for script, want := range map[string]string{
		"docker run -t -e KEY --env BOOK=main --rm acme/ledger -v --mode ro": "variable KEY=, variable BOOK=main, flag --mode=ro",
		"export KEY=x; node -e 'run()' --port=80":                            "variable KEY=x, flag --port=80",
		"npx -y mcp-remote https://a.example -H 'X-Book: main'":              "header X-Book=main",
	} {
		var got []string
		for _, s := range Read([]string{"sh", "-c", script}).Settings {
			got = append(got, fmt.Sprintf("%s %s=%s", s.Kind, s.Name.Text, s.Value.Text))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q", script, got)
		}
	}
}

func TestMountSource(t *testing.T) {
	for volume, want := range map[string]string{"/srv:/data:ro": "/srv", `C:\Books:/data`: `C:\Books`, "type=bind,src=/srv,dst=/data,ro": "/srv"} {
		if got := MountSource(volume); got != want {
			t.Errorf("%s: got %q", volume, got)
		}
	}
}

func TestBridges(t *testing.T) {
	for command, isBridge := range map[string]bool{
		"npx -y mcp-remote@1.2.3 ": true, "uv run mcp-proxy --debug ": true, "uvx fastmcp run ": true,
		"uvx fastmcp run ledger.py --backend ": false, "npx ledger ": false,
	} {
		if got := Read(strings.Fields(command + "https://ledger.example")).Remote; (got.Text != "") != isBridge {
			t.Errorf("%s: got %+v", command, got)
		}
	}
}
