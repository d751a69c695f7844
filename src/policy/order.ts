import { byRisk as byOperationRisk } from '../model/risk.ts';
import type { Ruling } from './types.ts';

export function byRisk(first: Ruling, second: Ruling): number {
  return byOperationRisk({ ...first.finding.operation, ...first }, { ...second.finding.operation, ...second });
}
