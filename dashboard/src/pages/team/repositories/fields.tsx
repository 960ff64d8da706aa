/** The fields that repositories and providers share. */
import type { ReactNode } from 'react';
import { Field, type Options } from '../../../components/form';

const SCHEDULES: Options = {
  0: 'Never',
  15: 'Every 15 minutes',
  60: 'Every hour',
  360: 'Every 6 hours',
  1440: 'Every day',
  10_080: 'Every week',
};

export function scheduleText(minutes: number): string {
  return SCHEDULES[minutes] ?? `Every ${minutes} minutes`;
}

export function ScheduleField({ minutes = 60 }: { readonly minutes?: number | undefined }): ReactNode {
  const options = { ...SCHEDULES, [minutes]: scheduleText(minutes) };
  return <Field name="sync_every_minutes" label="Sync" options={options} defaultValue={minutes} />;
}

export function CredentialFields({ isSaved }: { readonly isSaved?: boolean | undefined }): ReactNode {
  return (
    <>
      <div className="field-pair">
        <Field
          name="credential"
          label="Access token"
          type="password"
          autoComplete="new-password"
          hint={isSaved ? 'Leave it empty to keep the saved one.' : 'For private code. It is never shown again.'}
        />
        <Field name="username" label="Its user name" autoComplete="off" hint="Only if the host checks it." />
      </div>
      {isSaved && <Field name="clear" type="checkbox" value="credential" label="Delete the saved token" />}
    </>
  );
}
