import type { ReactNode } from 'react';
import {
  SETTINGS_PATH,
  type ModelSettings,
  type ShownModel,
} from '../../../../src/surfaces/http/dashboard/settings/answers';
import { useAction } from '../../api/queries';
import { Badge } from '../../components/badges';
import { DialogButton } from '../../components/dialog';
import { Field, Form, type Values } from '../../components/form';
import { Card } from '../../components/page';
import { Notice, WithCommands } from '../../components/states';
import { SettingsPage } from './settings-page';
import './settings.css';

interface Props {
  readonly kind: 'embedding' | 'llm';
  readonly title: string;
  readonly description: string;
  readonly saved: ShownModel | null;
  readonly forms: string;
  /** What turning it off means. */
  readonly loss: string;
  readonly notice: ReactNode;
  /** Further fields. */
  readonly children: ReactNode;
}

function ModelCard({ kind, title, description, saved, forms, loss, notice, children }: Props): ReactNode {
  const path = `${SETTINGS_PATH}/models/${kind}`;
  const choose = useAction((send, values: Values) => send('PUT', path, values));
  const turnOff = useAction<Values>((send) => send('DELETE', path));
  const actions = (
    <>
      <span role="status">
        <Badge tone={saved ? 'good' : 'neutral'}>{saved ? (choose.isSuccess ? 'saved' : 'in use') : 'off'}</Badge>
      </span>
      {saved && (
        <DialogButton
          label="Turn off"
          title={`Turn off the ${title.toLowerCase()}?`}
          button={{ small: true }}
          action={turnOff}
          isDangerous
        >
          <p>{loss}</p>
        </DialogButton>
      )}
    </>
  );
  return (
    <Card title={title} description={description} actions={actions} padded>
      {notice}
      <Form
        key={JSON.stringify(saved)}
        action={choose}
        submit={choose.isPending ? 'Trying the model…' : 'Test and save'}
      >
        <Field name="model" label="Model" defaultValue={saved?.model} hint={<WithCommands text={forms} />} required />
        <Field
          name="url"
          label="Endpoint"
          type="url"
          defaultValue={saved?.url}
          hint="Optional. Without one, Ollama on this machine or OpenAI itself is asked."
        />
        <Field
          name="api_key_env"
          label="Variable that holds the key"
          defaultValue={saved?.api_key_env}
          autoComplete="off"
          hint={<WithCommands text="Its name, such as `OPENAI_API_KEY`. The key itself is never saved." />}
        />
        {children}
      </Form>
    </Card>
  );
}

function EmbeddingNotice({ embedding, has_runtime }: ModelSettings): ReactNode {
  if (embedding?.endpoint)
    return <Notice>Chunks of your code, and each query, are sent to {embedding.endpoint}.</Notice>;
  if (has_runtime) return embedding && <Notice>It runs on this machine, and nothing is sent anywhere.</Notice>;
  return (
    <Notice tone={embedding ? 'warning' : 'neutral'}>
      The runtime for models on this machine is not installed. <code>sextant add onnx</code> adds it (300 MB), and so
      does saving such a model here, which takes a few minutes.
    </Notice>
  );
}

function Models(settings: ModelSettings): ReactNode {
  const { embedding, llm } = settings;
  return (
    <div className="columns top">
      <ModelCard
        kind="embedding"
        title="Embedding model"
        description="Finds code by what it does."
        saved={embedding}
        forms="`Xenova/all-MiniLM-L6-v2` is recommended, and runs here. Or another name on Hugging Face, a folder, `ollama:NAME` or `openai:NAME`."
        loss="Search goes by words until you choose one again."
        notice={<EmbeddingNotice {...settings} />}
      >
        <Field
          name="dimensions"
          label="Dimensions"
          type="number"
          min={1}
          defaultValue={embedding?.dimensions}
          hint="Optional. Shorter vectors, of a model that was trained to give them."
        />
      </ModelCard>
      <ModelCard
        kind="llm"
        title="Language model"
        description="Writes triages and briefings."
        saved={llm}
        forms="`ollama:NAME`, or `openai:NAME` for any compatible server."
        loss="No triage or briefing can be written until you choose one again."
        notice={
          llm && (
            <Notice>
              {llm.is_local
                ? `It is at ${llm.endpoint}, which counts as local.`
                : `Code that it works on is sent to ${llm.endpoint}. Chat turns never are.`}
            </Notice>
          )
        }
      >
        <div className="field-pair">
          <Field
            name="local"
            label="Counts as local"
            options={{ '': 'By its address', true: 'Yes', false: 'No' }}
            defaultValue={String(llm?.local ?? '')}
            hint="Only a local model sees chat turns."
          />
          <Field
            name="context_tokens"
            label="Context, in tokens"
            type="number"
            min={2048}
            placeholder="8192"
            defaultValue={llm?.context_tokens}
          />
        </div>
      </ModelCard>
    </div>
  );
}

export default function ModelsPage(): ReactNode {
  return (
    <SettingsPage<ModelSettings>
      title="Models"
      description="Both are optional. A model is saved only once it has answered."
      path="/models"
      commands="`sextant config embedding MODEL` and `sextant config llm MODEL`"
    >
      {(settings) => <Models {...settings} />}
    </SettingsPage>
  );
}
