package number

import "fmt"

// Within is [Int] for a number that must be from least to most.
func Within(text string, least, most int64) (int64, error) {
	n, err := Int(text)
	if err == nil && (n < least || n > most) {
		err = fmt.Errorf("it must be from %d to the limit of %d", least, most)
	}
	return n, err
}

// LastDay is the latest day that a flag or a preset can name. Most worlds have a lower limit of their own.
const LastDay = 1_000_000_000_000
