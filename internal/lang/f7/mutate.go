package f7

import "fmt"

// longestRun is the most tokens that one mutation repeats or deletes. It is the length of a part's simple record.
const longestRun = 4

// A mutation changes some letters, and says how. If they are too few or too many for it, it says nothing.
type mutation func(letters string, below func(int) int) (changed, change string)

// mutations are drawn with equal chances, so half of the draws replace a letter.
// Each way to grow has its opposite, so that lengths do not drift.
var mutations = []mutation{
	replaceLetter, replaceLetter, replaceLetter, replaceLetter,
	insertLetter, deleteLetter, repeatTokens, deleteTokens,
}

// mutate makes one change to a genome, and says which. The result always differs.
func mutate(g Genome, below func(int) int) (Genome, string) {
	// This ends, as an empty genome can take a letter and any other can have one replaced.
	for {
		letters, change := mutations[below(len(mutations))](g.letters, below)
		if change != "" {
			return Genome{letters}, change
		}
	}
}

func replaceLetter(letters string, below func(int) int) (changed, change string) {
	if letters == "" {
		return "", ""
	}
	at := below(len(letters))
	step := 1 + below(alphabet-1)
	letter := 'A' + rune(int(letters[at]-'A')+step)%alphabet
	return letters[:at] + string(letter) + letters[at+1:], fmt.Sprintf("replaced %c with %c at %d", letters[at], letter, at+1)
}

func insertLetter(letters string, below func(int) int) (changed, change string) {
	if len(letters) >= MaxLetters {
		return "", ""
	}
	at := below(len(letters) + 1)
	letter := Random(1, below).letters
	return letters[:at] + letter + letters[at:], fmt.Sprintf("inserted %s at %d", letter, at+1)
}

func deleteLetter(letters string, below func(int) int) (changed, change string) {
	return deleteRun(letters, 1, below)
}

func deleteTokens(letters string, below func(int) int) (changed, change string) {
	return deleteRun(letters, drawRun(below), below)
}

// deleteRun always leaves a letter.
func deleteRun(letters string, length int, below func(int) int) (changed, change string) {
	if len(letters) <= length {
		return "", ""
	}
	at := below(len(letters) - length + 1)
	return letters[:at] + letters[at+length:], fmt.Sprintf("deleted %s at %d", letters[at:at+length], at+1)
}

func repeatTokens(letters string, below func(int) int) (changed, change string) {
	length := drawRun(below)
	if len(letters) < length || len(letters)+length > MaxLetters {
		return "", ""
	}
	at := below(len(letters) - length + 1)
	return letters[:at+length] + letters[at:], fmt.Sprintf("repeated %s at %d", letters[at:at+length], at+1)
}

// drawRun returns the length of some whole tokens. Such a run can come or go and leave the tokens after it as they were.
func drawRun(below func(int) int) int { return tokenLength * (1 + below(longestRun)) }
