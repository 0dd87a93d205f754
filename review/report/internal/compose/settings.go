package compose

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/internal/setting"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// mostPlainSettings is how many settings a report lists before those that decide nothing move to an appendix.
const mostPlainSettings = 8

// splitSettings keeps for the main table what is advised, requested or corrected, and the switches that limit the agent.
func splitSettings(all []review.Setting) (main, further []review.Setting) {
	// Of another deployment, only the limits could change which one is chosen.
	shown := lists.Where(all, func(s review.Setting) bool { return !s.Elsewhere || s.Role.Limits() || s.ByReviewer })
	return lists.Split(shown, func(s review.Setting) bool {
		limits := s.Role.Limits() && s.Role != setting.ToolFilter && !s.Elsewhere
		return limits || s.Advice != "" || s.Requested != "" || s.ByReviewer || len(shown) <= mostPlainSettings
	})
}

func (c *composer) settings() {
	shown, further := take(c, partSettings, c.mainSettings), len(c.furtherSettings)
	rest := when(further > 0, doc.Text("The appendix has "+count(further, "further setting")+"."))
	if all := len(c.mainSettings) + further; c.summary && len(shown) < all {
		rest = doc.Text("See the attachment for all " + count(all, "setting") + ".")
	}
	if c.room(partSettings) > 0 {
		c.introduced(heading(3, "Settings"), c.settingsTable(shown), rest)
	}
}

// settingsTable leaves out a column of values that no row has.
func (c *composer) settingsTable(rows []review.Setting) doc.Table {
	table := doc.Table{Rows: make([][]doc.Cell, len(rows))}
	room := 100
	add := func(column doc.Column, cell func(review.Setting) doc.Cell) {
		cells := lists.Map(rows, cell)
		if !slices.ContainsFunc(cells, func(cell doc.Cell) bool { return len(cell) > 0 }) {
			return
		}
		table.Columns, room = append(table.Columns, column), room-column.Percent
		for i := range rows {
			table.Rows[i] = append(table.Rows[i], cells[i])
		}
	}
	add(doc.Column{Title: "Setting", Percent: 24}, settingCell)
	add(doc.Column{Title: "Role", Percent: 12, Lead: ": "}, roleCell)
	add(doc.Column{Title: "Default", Percent: 11, Lead: "Default: ", OwnLine: true}, func(s review.Setting) doc.Cell { return valueCell(s.Default) })
	add(doc.Column{Title: "Requested", Percent: 12, Lead: "Requested: ", OwnLine: true}, func(s review.Setting) doc.Cell { return valueCell(s.Requested) })
	add(doc.Column{Title: "Advised", Percent: 17, Lead: "Advised: ", OwnLine: true}, advisedCell)
	add(doc.Column{Title: "Evidence cited", Percent: room, Lead: "Evidence: ", OwnLine: true}, func(s review.Setting) doc.Cell {
		return c.citations(lists.First(s.Evidence, 1), inventory.Literal(s.Name), "")
	})
	return table
}

var settingKinds = map[inventory.SettingKind]string{inventory.URLParameter: "URL parameter", inventory.Header: "header", inventory.Option: "option"}

func settingCell(s review.Setting) doc.Cell {
	spellings := doc.Separated(" or ", lists.Map(append([]string{s.Name}, s.Aliases...), doc.Code)...)
	return doc.Cell{doc.Join(spellings, doc.Text(settingKinds[s.Kind]).Between(" (", ")").Quiet())}
}

func roleCell(s review.Setting) doc.Cell {
	return said(doc.Text(s.Role.Words()), when(s.Elsewhere, doc.Text("another deployment").Quiet()), when(s.ByReviewer, doc.Text("set by the reviewer").Stated()))
}

func valueCell(value string) doc.Cell {
	// A long list would fill a page of so narrow a column. The JSON and the allowlist have it whole.
	const longestList = 80
	if items := strings.Split(value, ","); len(value) > longestList && len(items) > 2 {
		return doc.Cell{names(items, 2)}
	}
	return said(doc.Code(value))
}

func advisedCell(s review.Setting) doc.Cell {
	switch s.Action {
	case setting.Set:
		if s.Kind == inventory.Flag && s.Advised == "true" && !s.WithValue {
			return doc.Cell{doc.Text("give it, with no value")}
		}
		return valueCell(s.Advised)
	case setting.Fill:
		return doc.Cell{doc.Text("fill in " + strings.Trim(s.Advised, "<>"))}
	case setting.Unset:
		return doc.Cell{doc.Text("leave unset")}
	}
	return said(when(s.Advice != "", doc.Text("see the controls")))
}
