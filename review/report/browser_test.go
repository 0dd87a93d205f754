package report_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/net/html"

	"github.com/mcpvet/mcpvet/review/report"
)

// payload tries to leave each context of the page, then to load from origin and to run.
func payload(origin, tag string) string {
	return strings.NewReplacer("URL", origin+"/hit/"+tag).Replace(`"'></title></style></desc></text></svg></pre></code>` +
		`<img src="URL/image"><link rel="stylesheet" href="URL/style"><iframe src="URL/frame"></iframe>` +
		`<script src="URL/script"></script><script>document.documentElement.dataset.ran="URL".split("/").pop()</script>`)
}

func TestHostileTextLoadsAndRunsNothingInABrowser(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("needs chromium on PATH, and time")
	}
	var mu sync.Mutex
	pages, hits := map[string]string{}, map[string]int{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if hit, isHit := strings.CutPrefix(r.URL.Path, "/hit/"); isHit {
			tag, _, _ := strings.Cut(hit, "/")
			hits[tag]++
		}
		_, _ = io.WriteString(w, pages[r.URL.Path])
	}))
	defer server.Close()

	// Escaping and the policy must each hold without the other.
	policy := regexp.MustCompile(`<meta http-equiv="Content-Security-Policy"[^>]*>`)
	for _, test := range []struct {
		name, page string
		live       bool
	}{
		{"control", "<!DOCTYPE html><p>" + payload(server.URL, "control"), true},
		{"escaping", policy.ReplaceAllString(render(t, filled(t, payload(server.URL, "escaping")), report.HTML), ""), false},
		{"policy", strings.Replace(render(t, depot(t), report.HTML), "<main>", "<main>"+payload(server.URL, "policy"), 1), false},
	} {
		mu.Lock()
		pages["/"+test.name] = test.page
		mu.Unlock()
		dom := visit(t, browser, server.URL+"/"+test.name)
		mu.Lock()
		loaded := hits[test.name] > 0
		mu.Unlock()
		ran := strings.Contains(dom, fmt.Sprintf("data-ran=%q", test.name))
		if loaded != test.live || ran != test.live || !strings.Contains(dom, "/hit/"+test.name) {
			t.Errorf("%s: loaded %v and ran %v, want %v", test.name, loaded, ran, test.live)
		}
	}
}

// visit returns the document once the browser has loaded it.
func visit(t *testing.T, browser, url string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(),
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	dom, err := exec.CommandContext(ctx, browser, append(args, "--dump-dom", url)...).Output()
	if err != nil {
		t.Fatalf("chromium: %v", err)
	}
	return string(dom)
}

func TestHTMLHoldsOnlyItsOwnElementsAndEveryLinkLands(t *testing.T) {
	ours := strings.Fields("html head meta title style body header nav main aside h1 h2 h3 p ul ol li div span strong code wbr bdi mark a " +
		"pre table thead tbody tr th td svg desc rect polyline polygon text")
	for _, hostile := range []string{payload("https://x.example", "a"), strings.Join(attacks, " ")} {
		root, err := html.Parse(strings.NewReader(render(t, filled(t, hostile), report.HTML)))
		if err != nil {
			t.Fatal(err)
		}
		var links, anchors []string
		for node := range root.Descendants() {
			if node.Type == html.CommentNode || node.Type == html.ElementNode && !slices.Contains(ours, node.Data) {
				t.Errorf("the page has a <%s>", node.Data)
			}
			for _, attribute := range node.Attr {
				switch {
				case attribute.Key == "href":
					links = append(links, attribute.Val)
				case attribute.Key == "id":
					anchors = append(anchors, "#"+attribute.Val)
				case strings.Contains(attribute.Val, "x.example"):
					t.Errorf("supplied text is in the attribute %s", attribute.Key)
				}
			}
		}
		if slices.Sort(links); !slices.Equal(slices.Compact(links), slices.Sorted(slices.Values(anchors))) {
			t.Errorf("links %v do not match anchors %v", links, anchors)
		}
	}
}

func TestHTMLLinksACitationToItsExcerpt(t *testing.T) {
	page := render(t, depot(t), report.HTML)
	link := regexp.MustCompile(`href="#(e\d+)">tools.json:17<`).FindStringSubmatch(page)
	if link == nil {
		t.Fatal("the citation is not a link")
	}
	contains(t, page, `id="`+link[1]+`"><span>line 17</span> <bdi>Looks a parcel up. <mark>Returns where a parcel is</mark>, with its scans.`)
}
