// Counts the tests that passed, failed and were skipped in the reports of the two test runners.

// Node's own totals, at the end of its TAP.
export function countTap(text) {
  const total = (name) => Number(text.match(new RegExp(`^# ${name} (\\d+)$`, 'm'))?.[1] ?? 0);
  return {
    passed: total('pass'),
    failed: total('fail') + total('cancelled'),
    skipped: total('skipped') + total('todo'),
  };
}

// CTest's JUnit XML has an entry for each program. A cmocka program counts as the cases that it ran.
export function countCTest(text) {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const entry of text.split('<testcase ').slice(1)) {
    // cmocka names a skipped case again at its end, so each is counted by its name.
    const cases = (mark) =>
      new Set(entry.match(new RegExp(`\\[ +${mark} +\\] [a-z_]\\w*$`, 'gm'))).size;
    const [passed, skipped] = [cases('OK'), cases('SKIPPED')];
    const succeeded = /^[^>]* status="run"/.test(entry);
    counts.passed += cases('RUN') > 0 ? passed : Number(succeeded);
    counts.skipped += skipped;
    counts.failed += succeeded ? 0 : Math.max(cases('RUN') - passed - skipped, 1);
  }
  return counts;
}
