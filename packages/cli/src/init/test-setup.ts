export interface TestSetup {
  runner: string;
  command: string;
  /** Absent when the runner writes no JUnit XML as the project stands. */
  junit?: string;
  /** How to make it write one. */
  advice?: string;
}

export const REPORT = "reports/junit.xml";
