// Package compare tests whether sets of runs could have come from the same rules.
//
// A [Loader] reads each folder or file into a [Sample]. [All] sets every sample against the first, which is the
// reference. [Text] and [Gradebook] write down what it finds.
//
// # Reading
//
// A wrong verdict is worse than none, so a file that could be read in two ways is refused. Some signs of that can be
// judged only against the day limit, which may come from another file. They are kept as doubts until all are read.
//
// # Tests
//
// Survival and the share of runs that were cut off have Fisher's exact test and Newcombe's interval. Lifetimes and
// columns are far from normal, so they have the rank-sum test, beside Welch's interval for their means. Lifetime is
// cut at the shorter day limit, and is not tested if a survivor was stopped before it.
//
// The p's of a whole class are adjusted together by Holm's method. That holds although the columns are correlated
// and all the files share one reference. Runs that are the reference's own stay in the tests, where they can only
// make a false alarm less likely. This command prints the rates of false alarms in made-up classes:
//
//	FROB_CI=1 go test -v -run 'FalseAlarms|IsFound' ./internal/analysis/compare
//
// Where no difference is shown, the size of one that could have gone unseen is estimated at the strictest level of
// Holm's method, by Fleiss's formula for shares and Noether's for ranks.
package compare
