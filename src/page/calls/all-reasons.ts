// A record may hold any reason, from any host. One whose sentences are not loaded would be shown in English.
/* oxlint-disable import/no-unassigned-import */
import '../../advisers/list.ts';
import '../../advisers/reasons.ts';
import '../../approval/reasons.ts';
import '../../classify/action.ts';
import '../../gate/reasons.ts';
import '../../policy/reasons.ts';
import '../../providers/list.ts';
