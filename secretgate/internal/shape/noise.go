package shape

// judged is how much of a value is looked at. A secret shows itself well before.
const judged = 256

// Noise counts the letters and digits of a value that no word, repetition or counting
// pattern explains, and all its letters and digits.
func Noise(value string) (noise, total int) {
	value = value[:min(len(value), judged)]
	left := append(make([]byte, 0, judged), value...) // each explained byte becomes 0
	for start, end := range Alphanumerics.Runs(value, 1) {
		total += end - start
		clearWords(value[start:end], left[start:end])
	}
	if unexplained(left) == 0 {
		return 0, total
	}
	clearSeries(value, left, 1)
	clearSeries(value, left, 2)
	clearPeriods(value, left)
	return unexplained(left), total
}

func unexplained(left []byte) (count int) {
	for _, c := range left {
		if Alphanumerics[c] {
			count++
		}
	}
	return count
}

// IsRandom reports whether a value looks machine-made, with at least least characters of noise.
func IsRandom(value string, least int) bool {
	if len(value) < least {
		return false
	}
	noise, total := Noise(value)
	return noise >= least && (noise >= 16 || 2*noise >= total)
}

// IsOpaque is a quick and generous test of whether text may hold something random.
func IsOpaque(text string) bool {
	const shortest, leastNoise = 8, 4
	for start, end := range Alphanumerics.Runs(text, shortest) {
		if part := text[start:end]; len(part) > longestWord || !Lower.All(part[1:]) {
			if noise, _ := Noise(part); noise >= leastNoise {
				return true
			}
		}
	}
	// Without a long stretch, it takes a great many short ones.
	return (Upper.in(text) || Digits.in(text)) && IsRandom(text, 20)
}

// clearWords explains one stretch of letters and digits if it reads as words, and
// otherwise only its long words, since short ones turn up in random text.
func clearWords(part string, left []byte) {
	if readsAsWords(part) {
		clear(left)
		return
	}
	for start, end := range wordSpans(part) {
		if word := part[start:end]; len(word) >= 5 && IsCapitalised(word) && wording(word) >= 1 {
			clear(left[start:end])
		}
	}
}

// clearSeries explains "aaa", "abc" and "321", and with a stride of 2 "a1b2c3".
func clearSeries(value string, left []byte, stride int) {
	const least = 3
	for start := 0; start+stride*least <= len(value); start++ {
		matches := true
		for i := start + stride; i < start+stride*least && matches; i++ {
			first := start + (i-start)%stride
			step := int(value[first+stride]) - int(value[first])
			matches = step >= -1 && step <= 1 && int(value[i])-int(value[i-stride]) == step
		}
		if matches {
			clear(left[start : start+stride*least])
		}
	}
}

// clearPeriods explains a group that is repeated at once, as in "f00df00d".
func clearPeriods(value string, left []byte) {
	for period := 3; period <= 10; period++ {
		for start := 0; start+2*period <= len(value); start++ {
			if value[start] == value[start+period] && value[start:start+period] == value[start+period:start+2*period] {
				clear(left[start : start+2*period])
			}
		}
	}
}
