package checks

import (
	"cmp"
	"strings"

	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

func controlTools(in *Input, f *Finding) {
	needed, others := in.split(isTool)
	if len(needed) > 0 && len(others) == 0 {
		f.say("List the tools by name in the client's allowlist, so that one added later stays off.")
	}
	in.sayAdvice(f, setting.ToolFilter, setting.ReadOnly, setting.EnablesChanges)
	if len(needed) > 0 && len(others) > 0 {
		f.say("Allow only the subset in the client.")
		if len(in.Settings.OfRole(setting.ToolFilter)) == 0 {
			f.sayIf(in.Quote(cue.FiltersTools), "The documentation also describes a proxy that filters tools. That is a further program, which may open a port, so review it before any use.")
		}
	}
	// Code can read a variable only to refuse it, so its name is no ground for advice.
	if names := in.Table.Where(func(s *deployment.Setting) bool { return s.IsOnlyInCode && in.Takes(s) }).Names(); len(names) > 0 {
		f.Question = strings.TrimSpace(f.Question + " Only the code names " + few(names) + ": " + text.Agree(len(names), "is it", "is each") + " supported, and what does it do?")
	}
}

func controlOther(in *Input, f *Finding) {
	in.sayAdvice(f, setting.Other, setting.BackendAddress, setting.Transport, setting.RateLimit)
}

func controlResources(in *Input, f *Finding) {
	excluded := in.others.where(func(r *Row) bool { return !isTool(r) })
	if len(excluded) > 0 || in.HasGap(inventory.UnlistedKind) {
		f.say("Disable " + cmp.Or(excluded.String(), "the server's resources and prompts") +
			" in the client; a tool allowlist does not cover " + excluded.agree("it", "them") + ".")
	}
}

func controlConfirmation(in *Input, f *Finding) {
	if acting := in.needed.where(isTool).where(func(r *Row) bool { return changes(r) || sends(r) || isUnknown(r) }); len(acting) > 0 {
		f.say("Have the client ask a person before each call of " + inventory.Literals(acting.names(), 8) + ".")
	}
}

func controlLogging(in *Input, f *Finding) {
	switch {
	case in.sayAdvice(f, setting.Logging):
	case f.sayIf(in.Quote(cue.AuditLog), "Collect the audit log that is described, and check that it holds caller, tool and arguments."):
	default:
		f.say("Record caller, tool and arguments in the client or a gateway.")
		in.sayAbsent(f, in.Near(cue.NearAudit), "audit log")
	}
}
