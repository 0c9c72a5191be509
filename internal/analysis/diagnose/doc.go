// Package diagnose names the likely cause of a difference from a reference. It plays
// each mistake of a library on top of the reference's rules, and asks whose runs a file's resemble.
//
// Each mistake is simulated once for the whole class, on fixed seeds. The runs stop at the reference's day limit, or
// sooner if every file that differs does.
//
// A file is set against a mistake's runs in the share that survive, and by a rank test of all its columns together,
// once for the survivors and once for the dead. The survivors of a file with another day limit are left out, since
// they were measured on another day. The parts add up to a misfit, by which the mistakes are ranked.
//
// The best of them is named unless the test rejects it, or the correct rules fit nearly as well. Any that is
// nearly as likely is named with it.
package diagnose
