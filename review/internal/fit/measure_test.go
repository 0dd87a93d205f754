package fit

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/review/internal/corpus"
)

var listMisses = flag.String("misses", "", "list the cases behind each figure whose name holds this text")

// figure is one measure of fit. Its limit is a floor, or a ceiling if lower is better.
type figure struct {
	name          string
	lowerIsBetter bool
	limit         float64
}

const (
	neededYes = iota
	neededNo
	yesNeeded
	grantedChange
	fitUnknown
	rowsRight
)

var figures = [...]figure{
	neededYes:     {"needed marked yes", false, 0.886},
	neededNo:      {"needed marked no", true, 0.040},
	yesNeeded:     {"yes that is needed", false, 0.93},
	grantedChange: {"tasks granted an unneeded change", true, 0.045},
	fitUnknown:    {"fit unknown", true, 0.064},
	rowsRight:     {"rows right untouched", false, 0.917},
}

// labelledTask is one task of the corpus, with its server.
type labelledTask struct {
	corpus.Task
	server *corpus.Server
	index  *Index
}

func labelledTasks(t *testing.T) []labelledTask {
	var tasks []labelledTask
	for _, server := range corpus.Labelled(t) {
		index := indexOf(server.Server)
		for _, task := range server.Tasks {
			tasks = append(tasks, labelledTask{task, &server, index})
		}
	}
	return tasks
}

type tally struct {
	hits, totals [len(figures)]float64
	misses       []string
}

func (t *tally) add(figure int, happened bool, where string) {
	t.hits[figure] += truth(happened)
	t.totals[figure]++
	if name := figures[figure].name; happened == figures[figure].lowerIsBetter && *listMisses != "" && strings.Contains(name, *listMisses) {
		t.misses = append(t.misses, name+": "+where)
	}
}

func (t *tally) value(figure int) float64 { return t.hits[figure] / max(t.totals[figure], 1) }

func (t *tally) String() string {
	var out strings.Builder
	for i, figure := range figures {
		fmt.Fprintf(&out, "\n%-34s %.3f", figure.name, t.value(i))
	}
	return out.String()
}

func (t *tally) score(m *model, task labelledTask) {
	granted := ""
	for i, row := range task.index.match(m, task.index.ReadTask(task.Text)).Rows {
		name := task.server.Capabilities[i].Name.Value
		if slices.Contains(task.Optional, name) {
			continue
		}
		needed := slices.Contains(task.Needed, name)
		where := fmt.Sprintf("%s/%s for %q: %s", task.server.Folder, name, task.Text, row.Explanation)
		if needed {
			t.add(neededYes, row.Verdict == Yes, where)
			t.add(neededNo, row.Verdict == No, where)
		}
		if row.Verdict == Yes {
			t.add(yesNeeded, needed, where)
			if !needed && slices.ContainsFunc([]string{"write", "delete", "execute", "egress"}, task.server.Tools[name].Effects.Requires) {
				granted = where
			}
		}
		t.add(fitUnknown, row.Verdict == Unknown, where)
		t.add(rowsRight, needed && row.Verdict == Yes || !needed && row.Verdict == No, where)
	}
	t.add(grantedChange, granted != "", granted)
}

func TestFiguresOnCorpus(t *testing.T) {
	var total tally
	for _, task := range labelledTasks(t) {
		total.score(fitted(), task)
	}
	for _, miss := range total.misses {
		t.Log(miss)
	}
	t.Log(&total)
	if corpus.Folder() != "tune" {
		return
	}
	for i, f := range figures {
		if value := total.value(i); f.lowerIsBetter && value > f.limit || !f.lowerIsBetter && value < f.limit {
			t.Errorf("%s is %.3f, beyond its recorded limit of %.3f", f.name, value, f.limit)
		}
	}
}

func TestEveryYesOnCorpusCitesItsOwnText(t *testing.T) {
	for _, task := range labelledTasks(t) {
		for i, row := range task.index.Match(task.index.ReadTask(task.Text)).Rows {
			c := &task.server.Capabilities[i]
			if row.Verdict == Yes && (row.Reason == "" || len(row.Evidence) == 0 || !strings.Contains(c.Description.Value, row.Evidence[0].Quote)) {
				t.Errorf("%s/%s for %q: %+v", task.server.Folder, c.Name.Value, task.Text, row)
			}
		}
	}
}
