#!/usr/bin/env perl
# Stands in for the CoNLL-2012 scorer.pl. It runs corefkit from PATH, or from $COREFKIT.
use strict;
use warnings;

my $corefkit = $ENV{COREFKIT} || 'corefkit';
exec {$corefkit} $corefkit, 'compat', 'conll', @ARGV
    or die "cannot run $corefkit: $!\nInstall corefkit, or set COREFKIT to its path.\n";
