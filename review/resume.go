package review

import (
	"cmp"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
)

// resume ties the answers of a saved review to this release's reading of the same
// files. Digests rest on how files are parsed, so a better reader would otherwise
// reopen what people have settled. What did not stand when it was saved is left alone.
func (d *draft) resume() {
	d.Answers.Edits = slices.Clone(d.Answers.Edits) // revise ties them anew
	saved := d.Answers.Saved
	if saved == nil {
		return
	}
	d.Answers.Saved = nil
	was := saved.stamp()
	same, _ := d.SameFiles(saved)
	if same {
		d.resumeRows(was)
		d.resumeChoices(was)
	}
	d.resumeReplies(saved, was, same)
	if same && was.task == d.stamps.task {
		d.earlier = saved
	}

	if d.Answers.Decision == nil || saved.Decision == nil || d.Answers.Decision.Digest != was.decision {
		return
	}
	decision := *d.Answers.Decision
	d.Answers.Decision = &decision
	grounds := &decision.Grounds
	if grounds.Files == "" {
		grounds.Files, grounds.Blockers = was.files, saved.blockers()
		decision.Version = saved.Server.Version
		grounds.WithoutSource = len(d.Fingerprints.Source) > 0
	}
	if d.earlier != nil {
		decision.Digest, grounds.Files, grounds.Fingerprints = d.stamps.decision, d.stamps.files, d.stamps.fingerprints
		unseen := d.where(func(_ int, c *Capability) bool { return was.capabilities[c.ID()] == "" })
		grounds.Unseen = slices.Concat(grounds.Unseen, unseen)
	}
}

func (d *draft) resumeRows(was stamps) {
	d.Answers.Rows = slices.Clone(d.Answers.Rows)
	for i := range d.Answers.Rows {
		answer := &d.Answers.Rows[i]
		if answer.Digest != was.capabilities[answer.ID] {
			continue
		}
		if current, listed := d.stamps.capabilities[answer.ID]; listed {
			answer.Digest = current
		} else {
			answer.Retired = true
		}
	}
}

// resumeReplies leaves the last step to [draft.attachReplies], which knows the questions.
func (d *draft) resumeReplies(saved *Review, was stamps, same bool) {
	renewed := map[string]string{}
	for id, old := range was.capabilities {
		if same {
			renewed[old] = d.stamps.capabilities[id]
		}
	}
	d.Answers.Replies = slices.Clone(d.Answers.Replies)
	for i := range d.Answers.Replies {
		reply := &d.Answers.Replies[i]
		reply.Digests = lists.Map(reply.Digests, func(old string) string { return cmp.Or(renewed[old], old) })
		if q := saved.question(reply.Question); q != nil && q.Reply != nil {
			reply.Asked = q.Text
		}
	}
}
