package fit

import (
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

var fitWeights = flag.Bool("fit-weights", false, "cross-validate the model on the corpus and rewrite weights.toml")

// TestFitWeights is the tool that fits the weights. Each fold holds out whole servers.
func TestFitWeights(t *testing.T) {
	if !*fitWeights {
		t.Skip("runs only with -fit-weights")
	}
	const folds = 5
	lessons := lessonsFrom(labelledTasks(t))
	var heldOut tally
	for fold := range folds {
		isHeldOut := func(l lesson) bool { return l.serverNumber%folds == fold }
		m := train(slices.DeleteFunc(slices.Clone(lessons), isHeldOut))
		for _, l := range lessons {
			if isHeldOut(l) {
				heldOut.score(m, l.labelledTask)
			}
		}
	}
	t.Log("cross-validated:", &heldOut)
	if err := os.WriteFile("weights.toml", []byte(train(lessons).file()), 0o644); err != nil {
		t.Fatal(err)
	}
}

func (m *model) file() string {
	var out strings.Builder
	out.WriteString("# Written by: go test ./review/internal/fit -run TestFitWeights -v -fit-weights\n\n[contest]\n")
	for i, name := range signalNames {
		fmt.Fprintf(&out, "%s = %.2f\n", name, m.contest[i])
	}
	out.WriteString("\n[verdict]\n")
	for i, name := range meritNames {
		fmt.Fprintf(&out, "%s = %.2f\n", name, m.verdict[i])
	}
	return out.String()
}

// lesson is a labelled task with its signals measured.
type lesson struct {
	labelledTask
	serverNumber int
	ranking      *ranking
	signals      [][]signals // by demand, then by tool
	// wanted is 1 for a needed tool, 0 for an unneeded one, and NaN for one that counts neither way.
	wanted []float64
}

func lessonsFrom(tasks []labelledTask) []lesson {
	var lessons []lesson
	number := 0
	for i, task := range tasks {
		if i > 0 && task.server != tasks[i-1].server {
			number++
		}
		l := lesson{labelledTask: task, serverNumber: number, ranking: task.index.newRanking(task.index.ReadTask(task.Text))}
		l.signals = make([][]signals, len(l.ranking.demands))
		for d := range l.signals {
			l.ranking.measure(d, func(_ int, s *signals) { l.signals[d] = append(l.signals[d], *s) })
		}
		for _, c := range task.server.Capabilities {
			wanted := truth(slices.Contains(task.Needed, c.Name.Value))
			if slices.Contains(task.Optional, c.Name.Value) {
				wanted = math.NaN()
			}
			l.wanted = append(l.wanted, wanted)
		}
		lessons = append(lessons, l)
	}
	return lessons
}

// expected is where fitting starts. A few hundred tasks cannot tell overlapping
// signals apart, so the weights are drawn towards what each signal is meant to do.
var expected = model{
	contest: signals{
		always: -4,

		sameVerb: 1.5, sameAction: 1.5, chiefAction: 0.7, broaderAction: 1, sameKind: 1, oppositeAction: -1.5, verbNamed: 0.5,
		lookReads: 2.5, lookChanges: -2, unaskedDelete: -1.5, queryExecutor: 1, manyActions: -0.5,
		unaskedAction: -0.5, refused: -1.5,

		nameInPart: 0.8, nameInOperation: 0.4, nameLacking: -1.5, nameHeadInPart: 0.4, nameHeadElsewhere: -0.8,
		leadInPart: 1, leadInTask: 0.8, leadHeadInPart: 0.4,

		headIsHead: 0.5, headMentioned: 0.5, partMentioned: 2, operationMentioned: 1, taskMentioned: 1.5, bestForWords: 1.5,

		manyLists: 0.7, manySingle: -0.5, deepSingle: 0.8, deepLists: -0.4, searchSearches: 1.2, unaskedSearch: -0.7, searchesAnything: 2.5,
		searchByIdentifier: -3,
		freshCreates:       0.5, freshOther: -1.2, createsContainer: -2,

		furtherChange: -1.2, addedPart: -0.5, impliedRead: -1.5, impliedMany: 0.7, impliedList: -1.5, impliedEach: -0.5,
		impliedPage: 2, impliedSearch: 0.5, impliedText: 0.5, wholeText: 2.5,
	},
	verdict: merits{
		base: -1, chanceOfAnswering: 1.8, bestScore: 0.8, behindWinner: -1.3, won: 0.3, wonServed: 0.6, bestOfAll: 1.2,
		ownWords: 0.7, nameAskedFor: 0.2, harmless: 0.3, companion: 1.2, feeder: 0.8, serverSize: -0.6,
	},
}

func train(lessons []lesson) *model {
	lessons = slices.DeleteFunc(slices.Clone(lessons), func(l lesson) bool { return len(l.signals) == 0 })
	m := new(model)
	*m = expected
	descend(m.contest[:], func(gradient []float64) {
		for _, l := range lessons {
			l.addContestGradient(m, gradient)
		}
	})
	var rows []merits
	var wanted []float64
	for _, l := range lessons {
		l.ranking.hold(m)
		rows, wanted = append(rows, l.ranking.merits(l.ranking.standings())...), append(wanted, l.wanted...)
	}
	descend(m.verdict[:], func(gradient []float64) {
		for i, row := range rows {
			if !math.IsNaN(wanted[i]) {
				addScaled(gradient, row[:], sigmoid(dot(m.verdict[:], row[:]))-wanted[i])
			}
		}
	})
	return m
}

// addContestGradient adds the gradient of the log loss of each tool's chance of answering any demand.
func (l lesson) addContestGradient(m *model, gradient []float64) {
	const margin = 1e-3
	shares := make([][]float64, len(l.signals))
	missed := slices.Repeat([]float64{1}, len(l.wanted))
	for d, contest := range l.signals {
		total := 1.0
		for tool := range contest {
			shares[d] = append(shares[d], math.Exp(m.score(&contest[tool])))
			total += shares[d][tool]
		}
		for tool := range contest {
			shares[d][tool] /= total
			missed[tool] *= 1 - shares[d][tool]
		}
	}
	byShare := make([]float64, len(l.wanted))
	for d, contest := range l.signals {
		mean := 0.0
		for tool, wanted := range l.wanted {
			byShare[tool] = 0
			if !math.IsNaN(wanted) {
				byChance := (1-wanted)/(missed[tool]+margin) - wanted/(1-missed[tool]+margin)
				byShare[tool] = byChance * missed[tool] / (1 - shares[d][tool] + 1e-12)
			}
			mean += byShare[tool] * shares[d][tool]
		}
		for tool := range contest {
			addScaled(gradient, contest[tool][:], shares[d][tool]*(byShare[tool]-mean))
		}
	}
}

func addScaled(sum, values []float64, scale float64) {
	for i, value := range values {
		sum[i] += scale * value
	}
}

// descend minimises a loss by Adam. All weights but the first are drawn to where they start, and keep its sign.
func descend(weights []float64, addGradient func(gradient []float64)) {
	const steps, rate, penalty = 150, 0.1, 2.0
	start := slices.Clone(weights)
	gradient, mean, variance := make([]float64, len(weights)), make([]float64, len(weights)), make([]float64, len(weights))
	for step := 1.0; step <= steps; step++ {
		clear(gradient)
		addGradient(gradient)
		addScaled(gradient[1:], weights[1:], penalty)
		addScaled(gradient[1:], start[1:], -penalty)
		for i, g := range gradient {
			mean[i], variance[i] = 0.9*mean[i]+0.1*g, 0.99*variance[i]+0.01*g*g
			weights[i] -= rate * mean[i] / (1 - math.Pow(0.9, step)) / (math.Sqrt(variance[i]/(1-math.Pow(0.99, step))) + 1e-8)
			if i > 0 && weights[i]*start[i] < 0 {
				weights[i] = 0
			}
		}
	}
}
