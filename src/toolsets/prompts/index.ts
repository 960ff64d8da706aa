/** Every prompt. They are loaded when a client first asks for one. */
import type { Prompt } from '../../toolkit/prompt.js';
import { briefing } from './briefing.js';
import { bugInvestigation } from './bug-investigation.js';
import { codeReview } from './code-review.js';
import { contextOffload } from './context-offload.js';
import { dependencyReview } from './dependency-review.js';
import { packageOnboarding } from './package-onboarding.js';
import { prImpactReview } from './pr-impact-review.js';
import { refactorAnalysis } from './refactor-analysis.js';
import { reuseFirst } from './reuse-first.js';
import { securityTriage } from './security-triage.js';

export const PROMPTS: readonly Prompt[] = [
  refactorAnalysis,
  prImpactReview,
  packageOnboarding,
  bugInvestigation,
  reuseFirst,
  dependencyReview,
  codeReview,
  securityTriage,
  briefing,
  contextOffload,
];
