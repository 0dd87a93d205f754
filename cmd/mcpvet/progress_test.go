package main

import (
	"strings"
	"testing"
	"time"
)

func TestProgressShowsOnlyAfterATickAndClearsItself(t *testing.T) {
	var screen strings.Builder
	ticks := make(chan time.Time)
	countTicks(&screen, "reviewing", ticks)()
	if screen.Len() > 0 {
		t.Errorf("quick work showed %q", &screen)
	}
	stop := countTicks(&screen, "reviewing", ticks)
	ticks <- time.Time{}
	stop()
	if line := "mcpvet: reviewing... 1 s"; screen.String() != "\r"+line+"\r"+strings.Repeat(" ", len(line))+"\r" {
		t.Errorf("slow work showed %q", &screen)
	}
}
