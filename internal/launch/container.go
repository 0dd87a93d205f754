package launch

import "strings"

// Privilege is a word or a flag that lifts isolation, such as sudo or --network=host.
type Privilege struct {
	Name  string
	Place Word
}

func (l *Launch) readContainerFlag(flag Setting) {
	switch name, value := flag.Name.Text, flag.Value.Text; {
	case flag.is("-v", "--volume", "--mount"):
		l.Volumes = append(l.Volumes, flag.Value)
	case flag.is("-p", "--publish"):
		l.Ports = append(l.Ports, flag.Value)
	case flag.is("--network", "--net") && value == "none":
		l.NoNetwork = flag.Name
	case flag.is("--interactive", "-i", "-it", "-ti"):
		l.Interactive = true
	case LiftsIsolation(name, value):
		l.Privileges = append(l.Privileges, Privilege{strings.TrimSuffix(name+"="+value, "="), flag.Name})
	}
}

// LiftsIsolation is true for a flag of a container that gives it more of the host than usual.
func LiftsIsolation(flag, value string) bool {
	switch flag {
	case "--privileged":
		return value != "false"
	case "--cap-add", "--device":
		return true
	case "--network", "--net", "--pid", "--ipc", "--userns":
		return value == "host"
	case "--security-opt":
		return strings.HasSuffix(value, "unconfined")
	}
	return false
}

// MountSource is the part of the host in a volume such as /src:/dst:ro or type=bind,src=/src,dst=/dst.
func MountSource(volume string) string {
	for field := range strings.SplitSeq(volume, ",") {
		if key, source, _ := strings.Cut(field, "="); key == "src" || key == "source" {
			return source
		}
	}
	drive := 0
	if strings.Index(volume, `:\`) == 1 {
		drive = len(`C:`)
	}
	source, _, _ := strings.Cut(volume[drive:], ":")
	return volume[:drive] + source
}
