package terminal

import "github.com/charmbracelet/glamour/ansi"

// Uncoloured returns a style that writes no escape sequence at all.
func Uncoloured() ansi.StyleConfig {
	return ansi.StyleConfig{
		H1: ansi.StyleBlock{StylePrimitive: ansi.StylePrimitive{Prefix: "# "}},
		H2: ansi.StyleBlock{StylePrimitive: ansi.StylePrimitive{Prefix: "## "}},
		H3: ansi.StyleBlock{StylePrimitive: ansi.StylePrimitive{Prefix: "### "}},
	}
}

// Coloured returns a style with two colours of the 256-colour palette. Prose keeps the terminal's own.
func Coloured(heading, literal string) ansi.StyleConfig {
	style := Uncoloured()
	style.Heading.Color, style.Heading.Bold = &heading, new(true)
	style.Code.Color = &literal
	style.Strong.Bold = new(true)
	return style
}
