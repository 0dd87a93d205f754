package launch

import (
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/inventory"
)

func read(words ...string) Launch {
	command := make([]inventory.Text, len(words))
	for i, word := range words {
		command[i].Value = word
	}
	return Read(command)
}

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
		{"npx tsx /srv/ledger.ts", "", Floating},
		{"uv run ledger", "", Floating},
	} {
		a := read(strings.Fields(c.command)...).Artefact
		if a.PackageURL() != c.purl || a.Pin() != c.pin {
			t.Errorf("%s: got %q and pin %d", c.command, a.PackageURL(), a.Pin())
		}
	}
}

func TestShellScriptsAreReadToTheirLastCommand(t *testing.T) {
	for _, script := range []string{`cd /srv && KEY=$(cat k) exec npx "ledger@1.2.3"`, `npx ledger@1.2.3 --key <key>`} {
		if l := read("sh", "-c", script); l.Artefact.String() != "ledger@1.2.3" || l.Script.Value != script {
			t.Errorf("%s: got %+v", script, l)
		}
	}
}

func TestMounts(t *testing.T) {
	for volume, want := range map[string]Mount{
		"/srv:/data:ro":                   {Source: "/srv", ReadOnly: true},
		`C:\Books:/data`:                  {Source: `C:\Books`},
		"type=bind,src=/srv,dst=/data,ro": {Source: "/srv", ReadOnly: true},
	} {
		if got := ReadMount(inventory.Text{Value: volume}); got.Source != want.Source || got.ReadOnly != want.ReadOnly {
			t.Errorf("%s: got %+v", volume, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("sudo\ndocker\nrun\n-v\nC:\\a:/b\nimage@x")
	f.Add("bash\n-c\nnpx --package= a | $(b)")
	f.Fuzz(func(t *testing.T, command string) {
		l := read(strings.Split(command, "\n")...)
		if !strings.Contains(command, l.Target.Value) {
			t.Errorf("the target %q is not in the command", l.Target.Value)
		}
		l.Artefact.PackageURL()
	})
}
