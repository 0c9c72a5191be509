// Package f7 converts the "messy" genomes of Framsticks to its f0 text.
//
// A genome is any string of the letters A to Z. It is a cycle of four kinds of
// section: parts, joints, neurons and connections. A section's first letter is
// its tag, and the rest is read in tokens of five letters until the tag comes
// again. Every genome gives a valid model.
//
//   - To get a genome, use [Parse] or [Random]. For all those of a file, use [Population.Read].
//   - To vary genomes, use [Breeder].
//   - To decode it, use [Convert], and then [Model.F0] for the text.
//   - To see what each token became, use [Explain]. For the counts alone, use [Measure].
//   - To write a .gen file, use [Org].
//
// All quantities are whole thousandths, so every computer gives the same model.
package f7
