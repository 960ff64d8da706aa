<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="total" time="0.005703" disabled="0" errors="0" tests="4" failures="2" skipped="0">
		<testcase name="counts &lt;all> &amp; more" time="0.001427" classname="test"/>
		<testsuite name="when empty" time="0.001963" disabled="0" errors="0" tests="1" failures="1" skipped="0">
			<testcase name="works" time="0.001647" classname="test" failure="0 == 1">
				<failure type="testCodeFailure" message="0 == 1">
Error [ERR_TEST_FAILURE]: 0 == 1
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: 0 == 1
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 0,
    expected: 1,
    operator: '=='
  }
}
				</failure>
			</testcase>
		</testsuite>
		<testcase name="takes 1 prices" time="0.000171" classname="test"/>
		<testcase name="takes 2 prices" time="0.000322" classname="test" failure="2 == 1">
			<failure type="testCodeFailure" message="2 == 1">
[Error [ERR_TEST_FAILURE]: 2 == 1] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: 2 == 1
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 2,
    expected: 1,
    operator: '=='
  }
}
			</failure>
		</testcase>
	</testsuite>
	<testsuite name="Cart" time="0.001150" disabled="0" errors="0" tests="2" failures="0" skipped="1">
		<testcase name="works" time="0.000574" classname="test"/>
		<testcase name="waits" time="0.000237" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
	</testsuite>
	<!-- tests 6 -->
	<!-- suites 3 -->
	<!-- pass 3 -->
	<!-- fail 2 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 0 -->
	<!-- duration_ms 241.298771 -->
</testsuites>
