// Package htmlpage writes a document as one HTML file that loads nothing and runs nothing.
package htmlpage

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"html/template"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
	"github.com/mcpvet/mcpvet/review/report/internal/figure"
)

var (
	//go:embed style.css
	stylesheet string
	//go:embed page.html
	layout string
)

// Write returns the document as a page. Its policy admits its own stylesheet and nothing else.
func Write(d *doc.Document) ([]byte, error) {
	// A checkout may have changed the line endings, and browsers hash the normalised text.
	normalised := strings.NewReplacer("\r\n", "\n").Replace
	style := "\n" + normalised(stylesheet)
	digest := sha256.Sum256([]byte(style))
	index := excerpts{}
	page := template.Must(template.New("page").Funcs(template.FuncMap{
		"line": index.line, "cells": index.cells, "cited": index.byFile, "visible": doc.Visible,
		"kind":   func(b doc.Block) string { return reflect.TypeOf(b).Name() },
		"layOut": figure.Layout, "figureWidth": func() float64 { return figure.Width }, "figureFontSize": func() float64 { return figure.FontSize },
	}).Parse(normalised(layout)))

	var out bytes.Buffer
	err := page.Execute(&out, struct {
		*doc.Document
		Style       template.CSS
		StyleDigest string
	}{d, template.CSS(style), base64.StdEncoding.EncodeToString(digest[:])})
	return out.Bytes(), err
}

// excerpts are what the citations so far link to.
type excerpts map[inventory.Citation]excerpt

type excerpt struct {
	inventory.Citation
	Anchor        int
	Before, After string
}

// anchorOf returns the number of an excerpt's anchor, and keeps the excerpt for the index.
func (index excerpts) anchorOf(cited *doc.Excerpt) int {
	e, known := index[cited.Citation]
	if !known {
		e = excerpt{Citation: cited.Citation, Anchor: len(index) + 1}
		if before, after, found := strings.Cut(cited.Context, e.Quote); found && e.Quote != "" {
			e.Before, e.After = before, after
		}
		index[e.Citation] = e
	}
	return e.Anchor
}

func (index excerpts) byFile() [][]excerpt {
	return lists.Group(slices.SortedFunc(maps.Values(index), func(a, b excerpt) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Anchor-b.Anchor)
	}), func(e excerpt) string { return e.File })
}

var toneClasses = map[doc.Tone]string{doc.ToneQuiet: "quiet", doc.ToneStated: "stated"}

// cells and line are written here and not in the template, since a large report has tens of thousands of spans.
func (index excerpts) cells(row []doc.Cell) template.HTML {
	return template.HTML(strings.Join(lists.Map(row, func(cell doc.Cell) string {
		return "<td>" + strings.Join(lists.Map(cell, func(line doc.Line) string { return "<p>" + string(index.line(line)) + "</p>\n" }), "") + "</td>"
	}), ""))
}

func (index excerpts) line(line doc.Line) template.HTML {
	var out strings.Builder
	tone := doc.TonePlain
	for _, span := range line.Runs() {
		if span.Tone != tone && tone != doc.TonePlain {
			out.WriteString("</span>")
		}
		if span.Tone != tone && span.Tone != doc.TonePlain {
			out.WriteString(`<span class="` + toneClasses[span.Tone] + `">`)
		}
		tone = span.Tone
		out.WriteString(index.span(span))
	}
	if tone != doc.TonePlain {
		out.WriteString("</span>")
	}
	return template.HTML(out.String())
}

func (index excerpts) span(span doc.Span) string {
	const fitsAColumn = 18
	text := html.EscapeString(span.Text)
	switch isLongName := len(text) > fitsAColumn && !strings.Contains(text, " "); {
	case span.Kind == doc.KindCode && isLongName: // it may break, but only between its words
		text = `<code class="name">` + strings.ReplaceAll(text, "_", "_<wbr>") + "</code>"
	case span.Kind == doc.KindCode:
		text = "<code>" + text + "</code>"
	case span.Kind == doc.KindQuote: // bdi keeps right-to-left words from reordering the text around them
		text = "“<bdi>" + text + "</bdi>”"
	case span.Kind == doc.KindPlace:
		text = fmt.Sprintf(`<a class="place" href="#e%d">%s</a>`, index.anchorOf(span.Excerpt), text)
	}
	if span.Strong {
		return "<strong>" + text + "</strong>"
	}
	return text
}
